// A Vulkan driver that passes every call on to lavapipe, until a file in the working folder says to lose
// the device. `lose-after` holds how many more submissions succeed, and is removed at the loss.
// With `lose-always`, none succeeds.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { VK_ERROR_DEVICE_LOST = -4 };

// Each wrapped function takes at most six integers or pointers, so on a 64-bit ABI one type serves.
#define PARAMETERS void *a, void *b, void *c, void *d, void *e, void *f
#define ARGUMENTS a, b, c, d, e, f
typedef int (*Function)(PARAMETERS);
typedef void *(*Lookup)(void *, const char *);

static int is_lost, submissions;
static Lookup device_lookup;
static Function create_device, submit, wait_idle, wait_semaphores, read_semaphore, acquire;

static void *lavapipe(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static int is_time_to_lose(void) {
    int allowed;
    FILE *file = fopen("lose-after", "r");
    if (!file) return access("lose-always", F_OK) == 0;
    int is_time = fscanf(file, "%d", &allowed) == 1 && submissions++ >= allowed;
    fclose(file);
    if (is_time) unlink("lose-after");
    return is_time;
}

static int faulty_create_device(PARAMETERS) {
    is_lost = submissions = 0;
    return create_device(ARGUMENTS);
}

static int faulty_submit(PARAMETERS) {
    is_lost = is_lost || is_time_to_lose();
    return is_lost ? VK_ERROR_DEVICE_LOST : submit(ARGUMENTS);
}

// Lavapipe must still finish what it was given, before that is freed.
static int faulty_wait_idle(PARAMETERS) {
    int result = wait_idle(ARGUMENTS);
    return is_lost ? VK_ERROR_DEVICE_LOST : result;
}

#define FAIL_ONCE_LOST(real) \
    static int faulty_##real(PARAMETERS) { return is_lost ? VK_ERROR_DEVICE_LOST : real(ARGUMENTS); }
FAIL_ONCE_LOST(wait_semaphores)
FAIL_ONCE_LOST(read_semaphore)
FAIL_ONCE_LOST(acquire)

static void *faulty_device_lookup(void *device, const char *name);

static void *wrapped(const char *name, void *function) {
#define WRAP(vulkan_name, real) \
    if (function && strcmp(name, vulkan_name) == 0) return real = function, (void *)faulty_##real;
    WRAP("vkGetDeviceProcAddr", device_lookup)
    WRAP("vkCreateDevice", create_device)
    WRAP("vkQueueSubmit", submit)
    WRAP("vkQueueWaitIdle", wait_idle)
    WRAP("vkWaitSemaphores", wait_semaphores)
    WRAP("vkGetSemaphoreCounterValue", read_semaphore)
    WRAP("vkAcquireNextImageKHR", acquire)
    return function;
}

static void *faulty_device_lookup(void *device, const char *name) {
    return wrapped(name, device_lookup(device, name));
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    return wrapped(name, ((Lookup)lavapipe(__func__))(instance, name));
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int (*)(uint32_t *))lavapipe(__func__))(version);
}
