package kernel

import "unsafe"

const cacheLine = 64

// Aligned returns n zeros on cache lines of their own: a vector load then never
// straddles two lines, and no other thread's writes share one.
func Aligned[T int16 | int32 | uint64 | float32](n int) []T {
	size := int(unsafe.Sizeof(T(0)))
	buf := make([]T, n+2*cacheLine/size)
	skip := int(-uintptr(unsafe.Pointer(&buf[0]))%cacheLine) / size
	return buf[skip : skip+n : skip+n]
}
