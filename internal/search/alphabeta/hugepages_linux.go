package alphabeta

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newBuckets asks for huge pages for a large hash table. Probes land all over it, and with
// small pages nearly each would wait for its address to be translated.
func newBuckets(count int) []bucket {
	const hugePage = 2 << 20
	if count*bucketBytes < hugePage {
		return make([]bucket, count)
	}
	room := make([]bucket, count+hugePage/bucketBytes)
	skip := int(-uintptr(unsafe.Pointer(&room[0]))%hugePage) / bucketBytes
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&room[skip])), count*bucketBytes)
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // small pages do where the system has no others
	return room[skip : skip+count]
}
