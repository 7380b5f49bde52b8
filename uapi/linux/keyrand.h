/* SPDX-License-Identifier: (GPL-2.0-only WITH Linux-syscall-note) OR MIT */
/*
 * /dev/keyrand: reproducible random streams. Not for cryptography.
 *
 * A key selects a deterministic stream of KEYRAND_STREAM_BYTES bytes. Each open
 * file has a key, and its file position is the position in that stream. Every
 * structure has one layout for 32-bit and 64-bit callers. See keyrand(4).
 */
#ifndef _UAPI_LINUX_KEYRAND_H
#define _UAPI_LINUX_KEYRAND_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define KEYRAND_PHILOX4X32 1
#define KEYRAND_THREEFRY2X32 2
#define KEYRAND_PHILOX4X64 3
#define KEYRAND_THREEFRY4X64 4

#define KEYRAND_STREAM_BYTES (1ULL << 62)
#define KEYRAND_SPLIT_MAX (1ULL << 24)
#define KEYRAND_MLX_BYTES_MAX ((1ULL << 34) - 4)
#define KEYRAND_NODES_MAX 1024
#define KEYRAND_NAME_SIZE 32

/**
 * struct keyrand_key - selects a stream
 * @generator: KEYRAND_PHILOX4X32, or another generator's id
 * @reserved: must be 0
 * @stream: selects one of 2^64 streams of the same key words; must be 0 for threefry2x32
 * @key: a seed is key[0]. philox4x64 uses two words, threefry4x64 four and
 *       the others one. Unused words must be 0.
 */
struct keyrand_key {
	__u32 generator;
	__u32 reserved;
	__aligned_u64 stream;
	__aligned_u64 key[4];
};

/**
 * struct keyrand_cursor - a key and a position in its stream
 * @key: selects the stream
 * @position: the offset of the next byte, at most the stream's length
 */
struct keyrand_cursor {
	struct keyrand_key key;
	__aligned_u64 position;
};

/**
 * struct keyrand_seek - the argument of KEYRAND_IOC_SEEK
 * @offset: as for lseek(); receives the new position
 * @whence: as for lseek()
 * @reserved: must be 0
 */
struct keyrand_seek {
	__s64 offset;
	__u32 whence;
	__u32 reserved;
};

/**
 * struct keyrand_split - the argument of KEYRAND_IOC_SPLIT
 * @first: the index of the first child
 * @count: at most KEYRAND_SPLIT_MAX; the last index must fit in 64 bits
 * @keys: the address of an array of @count struct keyrand_key
 */
struct keyrand_split {
	__aligned_u64 first;
	__aligned_u64 count;
	__aligned_u64 keys;
};

/**
 * struct keyrand_array - the argument of KEYRAND_IOC_MLX_BITS
 * @length: in bytes, at most KEYRAND_MLX_BYTES_MAX
 * @data: the address of the array
 */
struct keyrand_array {
	__aligned_u64 length;
	__aligned_u64 data;
};

/**
 * struct keyrand_node - the argument of KEYRAND_IOC_NODE_ADD
 * @key: the key of /dev/keyrand-NAME
 * @length: the size of the node in bytes, or 0 for the whole stream
 * @name: 1 to 31 of A-Z, a-z, 0-9, '_' and '-', then a NUL
 */
struct keyrand_node {
	struct keyrand_key key;
	__aligned_u64 length;
	char name[KEYRAND_NAME_SIZE];
};

/**
 * struct keyrand_info - the result of KEYRAND_IOC_INFO
 * @generators: bit n is set if the generator of id n is available
 * @reserved: 0
 * @backend: the instruction set in use, padded with NULs
 */
struct keyrand_info {
	__aligned_u64 generators;
	__aligned_u64 reserved;
	char backend[16];
};

#define KEYRAND_IOC_TYPE 0xBD

#define KEYRAND_IOC_INFO _IOR(KEYRAND_IOC_TYPE, 0xE0, struct keyrand_info)
#define KEYRAND_IOC_SET_KEY _IOW(KEYRAND_IOC_TYPE, 0xE1, struct keyrand_key)
#define KEYRAND_IOC_GET_CURSOR \
	_IOR(KEYRAND_IOC_TYPE, 0xE2, struct keyrand_cursor)
#define KEYRAND_IOC_SET_CURSOR \
	_IOW(KEYRAND_IOC_TYPE, 0xE3, struct keyrand_cursor)
#define KEYRAND_IOC_SEEK _IOWR(KEYRAND_IOC_TYPE, 0xE4, struct keyrand_seek)
#define KEYRAND_IOC_SPLIT _IOW(KEYRAND_IOC_TYPE, 0xE5, struct keyrand_split)
#define KEYRAND_IOC_MLX_BITS _IOW(KEYRAND_IOC_TYPE, 0xE6, struct keyrand_array)
#define KEYRAND_IOC_NODE_ADD _IOW(KEYRAND_IOC_TYPE, 0xE7, struct keyrand_node)
#define KEYRAND_IOC_NODE_REMOVE \
	_IOW(KEYRAND_IOC_TYPE, 0xE8, char[KEYRAND_NAME_SIZE])

#endif /* _UAPI_LINUX_KEYRAND_H */
