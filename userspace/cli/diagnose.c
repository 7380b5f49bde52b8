// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds why the device cannot be opened, using only world-readable files. */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <keyrand.h>

#include "diagnose.h"
#include "io/file.h"

#define MODULES_DIRECTORY "/lib/modules/"
#define DEVICE_NUMBER_PATH "/sys/class/misc/keyrand/dev"
#define DKMS_KEY_PATH "/var/lib/dkms/mok.pub"
#define UBUNTU_KEY_PATH "/var/lib/shim-signed/mok/MOK.der"
#define CONTAINER_REMEDY "start the container with --device " KEYRAND_DEVICE

static bool path_exists(const char *path)
{
	return !access(path, F_OK);
}

static bool is_in_container(void)
{
	return path_exists("/.dockerenv") ||
	       path_exists("/run/.containerenv") ||
	       path_exists("/run/systemd/container");
}

/* Returns why the kernel rejects unsigned modules, or NULL. */
static const char *get_signature_policy(void)
{
	char line[128];

	if (read_first_line("/sys/kernel/security/lockdown", line,
			    sizeof(line)) &&
	    !strstr(line, "[none]"))
		return "is in lockdown, as under Secure Boot";
	if (read_first_line("/sys/module/module/parameters/sig_enforce", line,
			    sizeof(line)) &&
	    *line == 'Y')
		return "enforces module signatures";
	return NULL;
}

/* Reads a module's kernel release. Returns false for a compressed module. */
static bool read_vermagic(const char *path, char *release)
{
	FILE *file = fopen(path, "r");
	char *field = NULL;
	bool found = false;
	size_t size = 0;

	if (!file)
		return false;
	while (!found && getdelim(&field, &size, '\0', file) > 0)
		found = sscanf(field, "vermagic=%64s", release) == 1;
	free(field);
	fclose(file);
	return found;
}

enum install_status {
	NOT_INSTALLED,
	FOR_ANOTHER_KERNEL,
	FOR_THIS_KERNEL
};

/* Stores in module_release the kernel release of the module that it finds. */
static enum install_status find_module(const char *running_release,
				       char *module_release)
{
	enum install_status status = NOT_INSTALLED;
	glob_t matches = {};

	glob(MODULES_DIRECTORY "*/{*,*/*}/keyrand.ko*", GLOB_BRACE, NULL,
	     &matches);
	for (size_t i = 0; i < matches.gl_pathc; i++) {
		if (sscanf(matches.gl_pathv[i], MODULES_DIRECTORY "%64[^/]",
			   module_release) != 1)
			continue;
		if (!strcmp(module_release, running_release))
			read_vermagic(matches.gl_pathv[i], module_release);
		status = strcmp(module_release, running_release) ?
				 FOR_ANOTHER_KERNEL :
				 FOR_THIS_KERNEL;
		if (status == FOR_THIS_KERNEL)
			break;
	}
	globfree(&matches);
	return status;
}

/* Only DKMS signs the module, and only if openssl could generate its key. */
static void explain_signature(FILE *out, const char *policy,
			      const struct utsname *kernel)
{
	const char *key_path = path_exists(UBUNTU_KEY_PATH) ? UBUNTU_KEY_PATH :
							      DKMS_KEY_PATH;
	char build_directory[PATH_MAX];

	snprintf(build_directory, sizeof(build_directory),
		 "/var/lib/dkms/keyrand/kernel-%s-%s", kernel->release,
		 kernel->machine);
	fprintf(out,
		"cause: the module is installed but not loaded, and the kernel %s: it rejects a module without a trusted signature\n"
		"remedy: run 'modprobe keyrand'; if that is rejected, %senrol DKMS's signing key with 'mokutil --import %s' and reboot\n",
		policy,
		path_exists(build_directory) && path_exists(key_path) ?
			"" :
			"have DKMS sign the module: install dkms and openssl, and run 'make uninstall-module install-dkms' in the source or reinstall keyrand-dkms; then ",
		key_path);
}

static void explain_no_module(FILE *out)
{
	const char *policy = get_signature_policy();
	struct utsname kernel;
	char module_release[sizeof(kernel.release)];
	enum install_status status;

	uname(&kernel);
	status = find_module(kernel.release, module_release);
	if (status == NOT_INSTALLED)
		fprintf(out,
			"cause: the module is not installed\n"
			"remedy: install keyrand-dkms and the headers of Linux %s, or run 'make install' in the source; then 'modprobe keyrand'\n",
			kernel.release);
	else if (status == FOR_ANOTHER_KERNEL)
		fprintf(out,
			"cause: the module is built for another kernel, %s, and this is %s\n"
			"remedy: install this kernel's headers; then run 'dkms autoinstall', or 'make install' in the source, and 'modprobe keyrand'\n",
			module_release, kernel.release);
	else if (policy)
		explain_signature(out, policy, &kernel);
	else
		fprintf(out,
			"cause: the module is installed but not loaded\n"
			"remedy: run 'modprobe keyrand' as root; if that fails, 'dmesg' says why\n");
	/* Only a hint: a VM built from a container image has the same files. */
	if (is_in_container())
		fprintf(out,
			"note: this looks like a container: if so, load the module on the host, and %s\n",
			CONTAINER_REMEDY);
}

static void explain_no_node(FILE *out, int error, char *device_number)
{
	device_number[strcspn(device_number, ":")] = ' ';
	fprintf(out,
		"cause: the module is loaded, but " KEYRAND_DEVICE
		" is %s, as in a container or a chroot\n"
		"remedy: " CONTAINER_REMEDY
		", or make it anew with 'mknod -m 666 " KEYRAND_DEVICE
		" c %s'\n",
		error == ENOENT ? "missing" : "a stale node", device_number);
}

void diagnose_open_error(FILE *out, const char *path, int error)
{
	char device_number[32] = "";
	bool is_absent;

	/* Under keyrand run, a missing device opens as an emulated one. */
	if (error == ENOTTY && !path_exists(path))
		error = ENOENT;
	is_absent = error == ENOENT || error == ENODEV || error == ENXIO;

	if (error == ENOTTY)
		fprintf(out,
			"cause: %s is not a keyrand device\n"
			"remedy: name " KEYRAND_DEVICE
			" or one of its nodes; if something has taken its place, remove that and reload the module\n",
			path);
	else if (error == EACCES)
		fprintf(out,
			"cause: this user has no permission to read %s\n"
			"remedy: run 'chmod a+r' on it as root, and look for a udev rule, a nodev mount or a security policy that restricts it\n",
			path);
	else if (error == EPERM)
		fprintf(out,
			"cause: a device policy, as of a container or a service, forbids %s\n"
			"remedy: " CONTAINER_REMEDY
			", or give the service DeviceAllow=" KEYRAND_DEVICE
			"\n",
			path);
	else if (is_absent && !strcmp(path, KEYRAND_DEVICE) &&
		 read_first_line(DEVICE_NUMBER_PATH, device_number,
				 sizeof(device_number) - 1))
		explain_no_node(out, error, device_number);
	else if (is_absent && !path_exists(DEVICE_NUMBER_PATH) &&
		 !strncmp(path, KEYRAND_DEVICE, strlen(KEYRAND_DEVICE)))
		explain_no_module(out);
	else
		fprintf(out,
			"cause: %s: %s\n"
			"remedy: name " KEYRAND_DEVICE
			", or a node that 'keyrand node list' shows\n",
			path, strerror(error));
}
