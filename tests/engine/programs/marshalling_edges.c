/* The native side of marshalling_edges.cs. */
#include <stdint.h>

typedef struct {
    float items[4];
} quad;

typedef struct {
    float real;
    int32_t whole;
} pair;

float sum_quad(quad given)
{
    return given.items[0] + given.items[1] + given.items[2] + given.items[3];
}

pair swap_pair(pair given)
{
    return (pair){(float)given.whole, (int32_t)given.real};
}

intptr_t use_handle(intptr_t handle, void (*meanwhile)(void))
{
    meanwhile();
    return handle;
}
