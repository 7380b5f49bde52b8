// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The auxiliary vector holds the addresses of both the bytes and the vDSO. */
#include <elf.h>
#include <errno.h>
#include <string.h>
#include <sys/ptrace.h>

#include "run/exec.h"
#include "run/memory.h"
#include "run/proc.h"

#define AT_RANDOM_BYTES 16
/* The vDSO's symbol names follow its headers, within this many bytes. */
#define VDSO_SEARCH_BYTES 4096
#define SYMBOL_SUFFIX "getrandom"

/*
 * The vDSO's getrandom() is a generator that the kernel reseeds every minute.
 * A program that does not find its symbol makes the system call. Only ptrace
 * can write to the vDSO, and the task then has a private copy of that page.
 */
static void rename_vdso_getrandom(struct task *task, uint64_t vdso_address)
{
	char page[VDSO_SEARCH_BYTES], *name;
	size_t len = read_memory(task, vdso_address, page, sizeof(page));

	while ((name = memmem(page, len, SYMBOL_SUFFIX,
			      sizeof(SYMBOL_SUFFIX)))) {
		long word;

		*name = 'G';
		memcpy(&word, name, sizeof(word));
		if (ptrace(PTRACE_POKEDATA, task->tid,
			   vdso_address + (name - page), word) &&
		    errno != ESRCH)
			reject_task(task, "cannot modify its vDSO: %m");
	}
}

/*
 * No pair of 32-bit words matches either type, so a 32-bit program is left as it
 * is. The filter then stops it at its first system call.
 */
void prepare_program(struct task *task)
{
	struct keyrand_cursor cursor = {
		.key = derive_next_key(task, SOURCE_EXEC),
	};
	Elf64_auxv_t entries[64] = {};

	read_proc_file(task, "auxv", entries,
		       sizeof(entries) - sizeof(*entries));
	for (const Elf64_auxv_t *entry = entries; entry->a_type; entry++)
		if (entry->a_type == AT_RANDOM)
			write_stream(task, entry->a_un.a_val, &cursor,
				     AT_RANDOM_BYTES);
		else if (entry->a_type == AT_SYSINFO_EHDR)
			rename_vdso_getrandom(task, entry->a_un.a_val);
}
