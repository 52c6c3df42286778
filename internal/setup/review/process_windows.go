package review

import "os/exec"

func endChildrenToo(*exec.Cmd) {}
