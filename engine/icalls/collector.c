/* System.GC, its settings, and weak references. */
#include "corlib_icalls.h"
#include "runtime/allocation.h"
#include "runtime/domain_scopes.h"
#include "runtime/finalizer.h"

clr_object *internalCall_System_WeakCell_New_taking_Object_and_Object_and_Boolean(
    clr_thread *thread, clr_object *key, clr_object *value, uint8_t tracksResurrection)
{
    return (clr_object *)weak_cell_new(thread, key, value, tracksResurrection != 0);
}

clr_object *internalCall_System_WeakCell_Read_taking_Object_ref(clr_thread *thread,
                                                                clr_object *self,
                                                                clr_object **value)
{
    void *found = NULL;
    clr_object *key = heap_weak_get((const weak_cell *)self, &found);

    store_reference(thread, value, found);
    return key;
}

void internalCall_System_GC_Collect(clr_thread *thread)
{
    heap_collect(&thread->mutator);
}

void internalCall_System_GC_CollectYoung(clr_thread *thread)
{
    heap_collect_young(&thread->mutator);
}

void internalCall_System_GC_WaitForPendingFinalizers(clr_thread *thread)
{
    finalizer_await(thread, PLATFORM_NO_DEADLINE);
    if (thread_is_interrupted(thread)) {
        thread_poll(thread);
    }
}

int64_t internalCall_System_GC_Read_taking_System_HeapFigure(clr_thread *thread,
                                                             System_HeapFigure figure)
{
    const heap_statistics statistics = heap_get_statistics(&thread->mutator);

    switch (figure) {
    case System_HeapFigure_Used:
        return (int64_t)statistics.used_size;
    case System_HeapFigure_Allocated:
        return (int64_t)statistics.allocated_size;
    case System_HeapFigure_Steps:
        return (int64_t)statistics.step_count;
    case System_HeapFigure_Cycles:
        return (int64_t)statistics.cycle_count;
    default:
        return statistics.total_pause;
    }
}

int64_t internalCall_System_GC_GetAllocatedBytesForCurrentThread(clr_thread *thread)
{
    return (int64_t)heap_allocated_by(&thread->mutator);
}

uint8_t internalCall_System_GC_IsYoung_taking_Object(clr_thread *thread, clr_object *target)
{
    (void)thread;
    return heap_is_young(target);
}

void internalCall_System_GC_AddPressure_taking_Int64(clr_thread *thread, int64_t size)
{
    heap_add_pressure(&thread->mutator, (size_t)MIN_OF((uint64_t)size, (uint64_t)SIZE_MAX));
}

void internalCall_System_GC_RemovePressure_taking_Int64(clr_thread *thread, int64_t size)
{
    (void)thread;
    heap_remove_pressure((size_t)MIN_OF((uint64_t)size, (uint64_t)SIZE_MAX));
}

void internalCall_System_GC_SetFinalizer_taking_Object_and_Boolean(clr_thread *thread,
                                                                   clr_object *target,
                                                                   uint8_t isWanted)
{
    finalizer_set(thread, target, isWanted != 0);
}

uint8_t internalCall_System_GC_BeginRegion_taking_Int64_and_Boolean(clr_thread *thread,
                                                                    int64_t size,
                                                                    uint8_t mayCollect)
{
    return heap_begin_region(&thread->mutator, (size_t)MIN_OF((uint64_t)size, (uint64_t)SIZE_MAX),
                             mayCollect != 0);
}

System_RegionState internalCall_System_GC_EndRegion(clr_thread *thread)
{
    static const System_RegionState states[] = {[REGION_NONE] = System_RegionState_None,
                                                [REGION_OPEN] = System_RegionState_Open,
                                                [REGION_OUTGROWN] = System_RegionState_Outgrown,
                                                [REGION_COLLECTED] = System_RegionState_Collected};

    (void)thread;
    return states[heap_end_region()];
}

int32_t internalCall_System_Runtime_GCSettings_GetLatency(clr_thread *thread)
{
    (void)thread;
    return (int32_t)heap_get_latency();
}

void internalCall_System_Runtime_GCSettings_SetLatency_taking_Int32(clr_thread *thread,
                                                                    int32_t mode)
{
    (void)thread;
    heap_set_latency((heap_latency)mode);
}
