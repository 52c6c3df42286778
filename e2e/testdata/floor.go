// Floor is an empty cgo program: no build of the hook can start faster.
package main

import "C"

func main() {}
