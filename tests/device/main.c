// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Runs groups of device tests, each on a freshly loaded module. It unloads and
 * loads modules, so it works only where tests/vm/run has set KEYRAND_KO.
 */
#include "device.h"

struct options options = {
	.size_divisor = 1,
	.race_seconds = 1,
	.call_count = 10000,
	.seed = 1,
};

static const struct {
	const char *name;
	int (*run)(const char *name);
} groups[] = {
	{ "buffers", run_buffers },
	{ "disk", run_disk },
	{ "faults", run_faults },
	{ "fuzz", run_fuzz },
	{ "ioctls", run_ioctls },
	{ "known_answers", run_known_answers },
	{ "large", run_large },
	{ "loading", run_loading },
	{ "nodes", run_nodes },
	{ "races", run_races },
	{ "read_paths", run_read_paths },
	{ "reads", run_reads },
	{ "sharing", run_sharing },
};

[[noreturn]] static void exit_with_usage(void)
{
	fputs("Usage, inside tests/vm/run: device-tests [OPTION...] GROUP[@BACKEND]...\n"
	      "  -d N   divide the large sizes by N\n"
	      "  -n N   make N fuzzed calls, and at most N reads of one size\n"
	      "  -s N   seed the fuzzer and the races with N\n"
	      "  -t N   run each race for N seconds\n"
	      "Groups:",
	      stderr);
	for (size_t i = 0; i < ARRAY_SIZE(groups); i++)
		fprintf(stderr, " %s", groups[i].name);
	fputs("\n", stderr);
	exit(2);
}

static uint64_t parse_positive(const char *text)
{
	char *end;
	uint64_t number = strtoull(text, &end, 0);

	if (*end || !number)
		exit_with_usage();
	return number;
}

/* argument is GROUP or GROUP@BACKEND. Returns nonzero if a test fails. */
static int run_group(const char *argument)
{
	const char *backend = strchrnul(argument, '@');
	size_t len = backend - argument, i = 0;
	char parameter[32] = "";
	double start = get_monotonic_time();
	int failed;

	while (strlen(groups[i].name) != len ||
	       strncmp(groups[i].name, argument, len) != 0)
		if (++i == ARRAY_SIZE(groups))
			exit_with_usage();
	if (*backend++) {
		if (!cpu_supports_backend(backend)) {
			printf("ok - %s # SKIP the CPU lacks this backend\n",
			       argument);
			return 0;
		}
		snprintf(parameter, sizeof(parameter), "backend=%s", backend);
	}
	if ((unload_module() && errno != ENOENT) || load_module(parameter)) {
		printf("not ok - reloading the module for %s: %s\n", argument,
		       strerror(errno));
		return 1;
	}
	failed = groups[i].run(argument);
	printf("# %s took %.1f s\n", argument, get_monotonic_time() - start);
	return failed;
}

int main(int argc, char **argv)
{
	int option, failed = 0;

	while ((option = getopt(argc, argv, "d:n:s:t:")) != -1) {
		if (option == 'd')
			options.size_divisor = parse_positive(optarg);
		else if (option == 'n')
			options.call_count = parse_positive(optarg);
		else if (option == 's')
			options.seed = parse_positive(optarg);
		else if (option == 't')
			options.race_seconds = parse_positive(optarg);
		else
			exit_with_usage();
	}
	options.module_path = getenv("KEYRAND_KO");
	if (!options.module_path || optind == argc)
		exit_with_usage();
	setlinebuf(stdout);
	cmocka_set_message_output(CM_OUTPUT_TAP);
	while (optind < argc)
		failed |= run_group(argv[optind++]);
	return !!failed;
}
