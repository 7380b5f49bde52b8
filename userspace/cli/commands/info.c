// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand info */
#include <unistd.h>

#include "commands/command.h"
#include "device.h"
#include "diagnose.h"
#include "error.h"
#include "io/file.h"

/* Bit n of mask selects the generator with id n. */
static void print_generators(const char *label, uint64_t mask)
{
	printf("%s:", label);
	for (uint32_t id = 1; keyrand_generator_name(id); id++)
		if (mask >> id & 1)
			printf(" %s", keyrand_generator_name(id));
	putchar('\n');
}

static bool print_library_info(void)
{
	const char *backend = keyrand_backend();

	printf("version: %s\n", keyrand_version());
	if (backend)
		printf("backend: %s\n", backend);
	else
		printf("backend: none: %s\n", get_library_error());
	printf("backends:");
	for (size_t i = 0; keyrand_backend_name(i); i++)
		printf(" %s", keyrand_backend_name(i));
	putchar('\n');
	print_generators("generators", UINT64_MAX);
	return backend;
}

static bool print_device_info(const char *path)
{
	int fd = keyrand_device_open(path);
	struct keyrand_info info;
	char version[64];

	if (fd < 0) {
		printf("device: unavailable\n");
		diagnose_open_error(stdout, path, -fd);
		printf("note: only set, get, node and --device need the device\n");
		return false;
	}
	die_on_error(keyrand_device_info(fd, &info), path);
	close(fd);

	printf("device: %s\n", path);
	if (read_first_line("/sys/module/keyrand/version", version,
			    sizeof(version)))
		printf("device version: %s\n", version);
	printf("device backend: %.*s\n", (int)sizeof(info.backend),
	       info.backend);
	print_generators("device generators", info.generators);
	return true;
}

static int run_info(struct args *args)
{
	const char *path = args_get_text(args, &device_option);
	bool has_backend, has_device;

	args_finish(args, info_command.options, "info");
	has_backend = print_library_info();
	has_device = print_device_info(path ?: KEYRAND_DEVICE);
	return has_backend && (has_device || !path) ? 0 : EXIT_ERROR;
}

const struct command info_command = {
	.name = "info",
	.usage = "info [--device PATH]",
	.summary = "show the version, the backends and the device",
	.details =
		"Show the version, the backends and the device, or the cause and remedy if the\n"
		"device is missing. That is an error only if --device is specified.",
	.example = "keyrand info --device /dev/keyrand",
	.options = OPTION_LIST(&device_option),
	.run = run_info,
};
