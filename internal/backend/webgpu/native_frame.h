// The part of webgpu.h and wgpu.h that a frame needs, as go-webgpu v0.17.1
// builds them. That module's headers are not on the include path, but its
// library is linked in. Objects are declared as integers, which have the same
// ABI as pointers and need no cgo pointer check.

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <time.h>
#endif

typedef uintptr_t Ref;

enum { ErrorNone = 0, ErrorOutOfMemory = 2 };
enum { MapPending = -1, MapSuccess = 0 };
enum { MapRead = 1, LoadClear = 1, LoadKeep = 2, Store = 1, IndexUint32 = 2 };

typedef struct {
	const void *next;
	const char *label;
	size_t timestampCount;
	const void *timestamps;
} ComputePassDescriptor;

typedef struct {
	Ref view, resolveTarget;
	uint32_t load, store;
	double clear[4];
} ColorAttachment;

typedef struct {
	const void *next;
	const char *label;
	size_t colorCount;
	const ColorAttachment *colors;
	const void *depthStencil;
	Ref occlusionQueries;
	size_t timestampCount;
	const void *timestamps;
} RenderPassDescriptor;

extern void wgpuDeviceSetUncapturedErrorCallback(Ref, void (*)(uint32_t, const char *, void *), void *);
extern bool wgpuDevicePoll(Ref, bool wait, const void *submission);
extern Ref wgpuDeviceCreateCommandEncoder(Ref, const void *descriptor);

extern void wgpuQueueWriteBuffer(Ref, Ref buffer, uint64_t offset, const uint8_t *data, size_t size);
extern void wgpuQueueSubmit(Ref, size_t count, const Ref *commands);
extern void wgpuCommandBufferRelease(Ref);

extern void wgpuBufferMapAsync(Ref, uint32_t mode, size_t offset, size_t size, void (*)(uint32_t, void *), void *);
extern uint8_t *wgpuBufferGetMappedRange(Ref, size_t offset, size_t size);
extern void wgpuBufferUnmap(Ref);

extern Ref wgpuCommandEncoderBeginComputePass(Ref, const ComputePassDescriptor *);
extern Ref wgpuCommandEncoderBeginRenderPass(Ref, const RenderPassDescriptor *);
extern void wgpuCommandEncoderClearBuffer(Ref, Ref buffer, uint64_t offset, uint64_t size);
extern void wgpuCommandEncoderCopyBufferToBuffer(Ref, Ref src, uint64_t srcOffset, Ref dst, uint64_t dstOffset, uint64_t size);
extern void wgpuCommandEncoderWriteTimestamp(Ref, Ref queries, uint32_t index);
extern void wgpuCommandEncoderResolveQuerySet(Ref, Ref queries, uint32_t first, uint32_t count, Ref dst, uint64_t offset);
extern Ref wgpuCommandEncoderFinish(Ref, const void *descriptor);
extern void wgpuCommandEncoderRelease(Ref);

extern void wgpuComputePassEncoderSetPipeline(Ref, Ref pipeline);
extern void wgpuComputePassEncoderSetBindGroup(Ref, uint32_t index, Ref group, size_t count, const uint32_t *offsets);
extern void wgpuComputePassEncoderDispatchWorkgroups(Ref, uint32_t x, uint32_t y, uint32_t z);
extern void wgpuComputePassEncoderEnd(Ref);
extern void wgpuComputePassEncoderRelease(Ref);

extern void wgpuRenderPassEncoderSetPipeline(Ref, Ref pipeline);
extern void wgpuRenderPassEncoderSetBindGroup(Ref, uint32_t index, Ref group, size_t count, const uint32_t *offsets);
extern void wgpuRenderPassEncoderSetIndexBuffer(Ref, Ref buffer, uint32_t format, uint64_t offset, uint64_t size);
extern void wgpuRenderPassEncoderSetViewport(Ref, float x, float y, float width, float height, float minDepth, float maxDepth);
extern void wgpuRenderPassEncoderSetScissorRect(Ref, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
extern void wgpuRenderPassEncoderDraw(Ref, uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance);
extern void wgpuRenderPassEncoderDrawIndexed(Ref, uint32_t indices, uint32_t instances, uint32_t firstIndex, int32_t baseVertex, uint32_t firstInstance);
extern void wgpuRenderPassEncoderEnd(Ref);
extern void wgpuRenderPassEncoderRelease(Ref);

// Callbacks write only to C memory, and run only inside a call on their own
// device, so they need no lock.

typedef struct {
	uint32_t kind;
	char message[2048];
} ErrorSlot;

static void keepFirstError(uint32_t kind, const char *message, void *userdata) {
	ErrorSlot *slot = userdata;
	if (slot->kind == ErrorNone) {
		slot->kind = kind;
		snprintf(slot->message, sizeof slot->message, "%s", message ? message : "");
	}
}

static inline void captureErrors(Ref device, ErrorSlot *slot) {
	wgpuDeviceSetUncapturedErrorCallback(device, keepFirstError, slot);
}

typedef struct {
	int32_t code;
} MapStatus;

static void keepMapStatus(uint32_t code, void *userdata) {
	((MapStatus *)userdata)->code = (int32_t)code;
}

static inline void startMap(Ref buffer, size_t size, MapStatus *status) {
	status->code = MapPending;
	wgpuBufferMapAsync(buffer, MapRead, 0, size, keepMapStatus, status);
}

static inline Ref beginCompute(Ref encoder, const char *label) {
	ComputePassDescriptor pass = {.label = label};
	return wgpuCommandEncoderBeginComputePass(encoder, &pass);
}

static inline Ref beginRender(Ref encoder, const char *label, Ref view, Ref indices, uint32_t width, uint32_t height, bool erase) {
	ColorAttachment color = {.view = view, .load = erase ? LoadClear : LoadKeep, .store = Store};
	RenderPassDescriptor descriptor = {.label = label, .colorCount = 1, .colors = &color};
	Ref pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
	wgpuRenderPassEncoderSetViewport(pass, 0, 0, (float)width, (float)height, 0, 1);
	wgpuRenderPassEncoderSetScissorRect(pass, 0, 0, width, height);
	wgpuRenderPassEncoderSetIndexBuffer(pass, indices, IndexUint32, 0, UINT64_MAX);
	return pass;
}

// A negative offset means that the group takes none.
static inline void setGroup(Ref pass, bool render, uint32_t index, Ref group, int64_t offset) {
	uint32_t dynamic = (uint32_t)offset;
	(render ? wgpuRenderPassEncoderSetBindGroup : wgpuComputePassEncoderSetBindGroup)(pass, index, group, offset >= 0, &dynamic);
}

// Submitting invalid commands aborts the process.
static inline void submitIfValid(Ref queue, Ref encoder, const ErrorSlot *slot) {
	Ref commands = wgpuCommandEncoderFinish(encoder, NULL);
	if (slot->kind == ErrorNone) {
		wgpuQueueSubmit(queue, 1, &commands);
	}
	wgpuCommandBufferRelease(commands);
}

static inline void sleepNanoseconds(long duration) {
#ifndef _WIN32
	struct timespec pause = {.tv_nsec = duration};
	nanosleep(&pause, NULL);
#endif
}
