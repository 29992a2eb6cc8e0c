// An EGL 1.5 that gives no display and reports no error, as libglvnd does when no vendor can open one.

enum { EGL_SUCCESS = 0x3000 };

int eglGetError(void) { return EGL_SUCCESS; }
const char *eglQueryString(void) { return "EGL_MESA_platform_surfaceless"; }

#define FAILS(name) void *egl##name(void) { return 0; }
FAILS(ChooseConfig) FAILS(CopyBuffers) FAILS(CreateContext) FAILS(CreatePbufferSurface)
FAILS(CreatePixmapSurface) FAILS(CreateWindowSurface) FAILS(DestroyContext) FAILS(DestroySurface)
FAILS(GetConfigAttrib) FAILS(GetConfigs) FAILS(GetCurrentDisplay) FAILS(GetCurrentSurface)
FAILS(GetDisplay) FAILS(GetProcAddress) FAILS(Initialize) FAILS(MakeCurrent) FAILS(QueryContext)
FAILS(QuerySurface) FAILS(SwapBuffers) FAILS(Terminate) FAILS(WaitGL) FAILS(WaitNative)
FAILS(BindTexImage) FAILS(ReleaseTexImage) FAILS(SurfaceAttrib) FAILS(SwapInterval) FAILS(BindAPI)
FAILS(QueryAPI) FAILS(CreatePbufferFromClientBuffer) FAILS(ReleaseThread) FAILS(WaitClient)
FAILS(GetCurrentContext) FAILS(CreateSync) FAILS(DestroySync) FAILS(ClientWaitSync)
FAILS(GetSyncAttrib) FAILS(CreateImage) FAILS(DestroyImage) FAILS(GetPlatformDisplay)
FAILS(CreatePlatformWindowSurface) FAILS(CreatePlatformPixmapSurface) FAILS(WaitSync)
