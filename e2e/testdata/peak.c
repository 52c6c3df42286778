/* Runs a command and prints its peak resident memory, in KiB, on stderr.
   Linux charges a child for its parent's memory, so the parent must be this small. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
	struct rusage usage;
	int status;
	if (argc < 2) return 1;
	if (fork() == 0) {
		execv(argv[1], argv + 1);
		_exit(127);
	}
	if (wait3(&status, 0, &usage) < 0) return 1;
#ifdef __APPLE__
	usage.ru_maxrss /= 1024;
#endif
	fprintf(stderr, "%ld", usage.ru_maxrss);
	return status != 0;
}
