//go:build !purego

#include "textflag.h"

// func Prefetch(cells, keys []uint64)
TEXT ·Prefetch(SB), NOSPLIT, $0-48
	MOVQ cells_base+0(FP), DI
	MOVQ cells_len+8(FP), BX
	MOVQ keys_base+24(FP), SI
	MOVQ keys_len+32(FP), CX
	TESTQ CX, CX
	JZ   done

next:
	MOVQ (SI), AX
	MULQ BX
	PREFETCHT0 (DI)(DX*8)
	PREFETCHT0 32(DI)(DX*8)
	ADDQ $8, SI
	DECQ CX
	JNZ  next

done:
	RET

// func PrefetchAt(words, places []uint64, bytes int)
TEXT ·PrefetchAt(SB), NOSPLIT, $0-56
	MOVQ  words_base+0(FP), DI
	MOVQ  places_base+24(FP), SI
	MOVQ  places_len+32(FP), CX
	MOVQ  bytes+48(FP), BX
	TESTQ CX, CX
	JZ    done

next:
	MOVQ  (SI), AX
	IMULQ BX, AX
	PREFETCHT0 (DI)(AX*1)
	ADDQ  $8, SI
	DECQ  CX
	JNZ   next

done:
	RET
