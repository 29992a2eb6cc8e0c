// What Lua needs in a browser besides the C library: the calls that Clang lowers setjmp and longjmp to,
// and a system with no files, clock or environment. Programs on the terminal can reach none of those.

#include "setjmp.h"

__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:");
enum { LONGJMP_TAG = 1 };

void __wasm_setjmp(jmp_buf buffer, unsigned label, void *frame) {
    buffer->frame = frame;
    buffer->label = label;
}

// 0 if the buffer was set in another frame.
unsigned __wasm_setjmp_test(jmp_buf buffer, void *frame) {
    return buffer->frame == frame ? buffer->label : 0;
}

void __wasm_longjmp(jmp_buf buffer, int value) {
    buffer->thrown.buffer = buffer;
    buffer->thrown.value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, &buffer->thrown);
}

// Rust's allocator owns the memory, and mlua hands it to Lua. The C library wants some only for files.
typedef __SIZE_TYPE__ size_t;
void *malloc(size_t) { return nullptr; }
void *calloc(size_t, size_t) { return nullptr; }
void *realloc(void *, size_t) { return nullptr; }
void free(void *) {}
void *__libc_malloc(size_t) { return nullptr; }
void *__libc_calloc(size_t, size_t) { return nullptr; }
void __libc_free(void *) {}

// Only table.sort calls it, for a pivot.
unsigned arc4random(void) {
    static unsigned state;
    return state = state * 1664525 + 1013904223;
}

enum { BAD_DESCRIPTOR = 8 };
#define WASI(name) __imported_wasi_snapshot_preview1_##name
#define REFUSED(name, ...) int WASI(name)(__VA_ARGS__) { return BAD_DESCRIPTOR; }
typedef long long wide;

REFUSED(clock_time_get, int, wide, int)
REFUSED(environ_get, int, int)
REFUSED(fd_close, int)
REFUSED(fd_fdstat_get, int, int)
REFUSED(fd_fdstat_set_flags, int, int)
REFUSED(fd_prestat_dir_name, int, int, int)
REFUSED(fd_prestat_get, int, int)
REFUSED(fd_read, int, int, int, int)
REFUSED(fd_renumber, int, int)
REFUSED(fd_seek, int, wide, int, int)
REFUSED(fd_write, int, int, int, int)
REFUSED(path_open, int, int, int, int, int, wide, wide, int, int)
REFUSED(path_remove_directory, int, int, int)
REFUSED(path_rename, int, int, int, int, int, int)
REFUSED(path_unlink_file, int, int, int)

int WASI(environ_sizes_get)(int *count, int *bytes) { return *count = *bytes = 0; }
void WASI(proc_exit)(int) { __builtin_trap(); }
