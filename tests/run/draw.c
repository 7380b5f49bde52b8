// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Prints a word from each of the kernel's sources of randomness. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <unistd.h>

int main(void)
{
	unsigned long words[2];

	if (getrandom(&words[0], sizeof(*words), 0) < 0 ||
	    read(open("/dev/urandom", O_RDONLY), &words[1], sizeof(*words)) < 0)
		return 1;
	printf("%lx\n%lx\n%lx\n%x\n", words[0], words[1],
	       *(unsigned long *)getauxval(AT_RANDOM), arc4random());
	return 0;
}
