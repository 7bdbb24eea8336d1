// This file has the instruction that fetches memory ahead of its use.

package amd64

// Prefetch starts to bring the cache line at src into the nearest cache. No address makes it fault.
func (a *Assembler) Prefetch(src Mem) { a.legacy(dword, 0x0F18, 1, src, 0) }
