// Debian's WASI C library has no setjmp, on which Lua's errors rest. Clang turns these two calls into wasm
// exceptions, with the help of runtime.c.
#pragma once

typedef struct {
    void *frame;
    unsigned label;
    // The exception's payload. The compiler reads it as a buffer and a value.
    struct { void *buffer; int value; } thrown;
} jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf);
_Noreturn void longjmp(jmp_buf, int);
#define _setjmp setjmp
#define _longjmp longjmp
