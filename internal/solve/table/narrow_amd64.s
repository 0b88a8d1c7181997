//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// The loop works on two numbers at a time. It makes the key of one and starts to load its bucket,
// and looks up the one that it began AHEAD turns earlier, whose bucket has arrived meanwhile.
// If there are fewer numbers than that, it begins them all and then looks them up.
#define AHEAD 48
#define BUCKET_BYTES 64
#define BUCKET_SHIFT 6

#define SLOTS    DI
#define BUCKETS  R8
#define CELLS    R9
#define NUMBERS  SI
#define LENGTH   R10
#define INDEX    CX  // of the number that is being looked up; it starts below 0
#define UNSOLVED R11
#define COUNT    R12
#define FIRST    R13
#define KEY_BITS R14 // a mask, as is Y15

// EQUAL_WORDS sets a bit of BX for each word of Y3 and Y4 that equals those of a vector, and ZF if there is none.
#define EQUAL_WORDS(vector) \
	VPCMPEQQ  vector, Y3, Y5 \
	VPCMPEQQ  vector, Y4, Y6 \
	VMOVMSKPD Y5, BX         \
	VMOVMSKPD Y6, AX         \
	SHLL      $4, AX         \
	ORL       AX, BX

TEXT ·lookUpVectors(SB), NOSPLIT, $24-88
	MOVQ  slots_base+0(FP), SLOTS
	MOVQ  slots_len+8(FP), BUCKETS
	SHRQ  $3, BUCKETS
	MOVQ  cells+24(FP), CELLS
	MOVQ  numbers_base+32(FP), NUMBERS
	MOVQ  numbers_len+40(FP), LENGTH
	MOVQ  unsolved+56(FP), UNSOLVED
	MOVL  first+64(FP), FIRST
	MOVQ  $0, added+80(FP)
	XORQ  COUNT, COUNT
	MOVQ  $AHEAD, INDEX
	CMPQ  LENGTH, INDEX
	CMOVQLT LENGTH, INDEX
	MOVQ  INDEX, ahead-24(SP)
	NEGQ  INDEX
	MOVQ  $~const_codeMask, KEY_BITS
	VMOVQ KEY_BITS, X15
	VPBROADCASTQ X15, Y15
	VPXOR Y14, Y14, Y14
	MOVQ  $const_mixFirst, AX
	SHLQ  $const_codeBits, AX
	MOVQ  AX, firstFactor-8(SP)
	MOVQ  $const_mixSecond, AX
	MOVQ  AX, secondFactor-16(SP)

turn:
	MOVQ ahead-24(SP), BX
	ADDQ INDEX, BX
	CMPQ BX, LENGTH
	JGE  lookUp

	// This is narrowKey.
	MOVQ  (NUMBERS)(BX*8), AX
	INCQ  AX
	IMULQ firstFactor-8(SP), AX
	MOVQ  AX, DX
	SHRQ  $32, DX
	ANDQ  KEY_BITS, DX
	XORQ  DX, AX
	IMULQ secondFactor-16(SP), AX
	MOVQ  AX, (NUMBERS)(BX*8)
	MULQ  BUCKETS
	SHLQ  $BUCKET_SHIFT, DX
	PREFETCHT0 (SLOTS)(DX*1)

lookUp:
	TESTQ INDEX, INDEX
	JS    next
	VPBROADCASTQ (NUMBERS)(INDEX*8), Y0
	MOVQ  (NUMBERS)(INDEX*8), AX
	MULQ  BUCKETS
	SHLQ  $BUCKET_SHIFT, DX // from here on, DX is the offset of a bucket or of a slot

probe:
	VPAND (SLOTS)(DX*1), Y15, Y3
	VPAND 32(SLOTS)(DX*1), Y15, Y4
	EQUAL_WORDS(Y0)
	JZ    absent
	TZCNTL BX, BX
	LEAQ  (DX)(BX*8), DX

found:
	// The entry is the cell if that is a value, and otherwise the reference, which is a quarter of the offset.
	MOVQ    (SLOTS)(DX*1), AX
	ANDL    $const_codeMask, AX
	MOVQ    (CELLS)(AX*8), AX
	SHRQ    $2, DX
	LEAL    (FIRST)(INDEX*1), BX
	MOVL    BX, (UNSOLVED)(COUNT*4)
	BTL     $0, AX
	CMOVQCS AX, DX
	SBBQ    $-1, COUNT // adds 1 unless it is a value
	MOVQ    DX, (NUMBERS)(INDEX*8)

next:
	INCQ INDEX
	CMPQ INDEX, LENGTH
	JLT  turn
	MOVQ COUNT, count+72(FP)
	VZEROUPPER
	RET

absent:
	// The key goes in the first slot that was free. If another worker has taken that, the bucket is read again.
	EQUAL_WORDS(Y14)
	JZ    full
	TZCNTL BX, BX
	LEAQ  (DX)(BX*8), BX
	MOVQ  (NUMBERS)(INDEX*8), R15
	XORQ  AX, AX
	LOCK
	CMPXCHGQ R15, (SLOTS)(BX*1)
	JNE   probe
	INCQ  added+80(FP)
	MOVQ  BX, DX
	JMP   found

full:
	ADDQ $BUCKET_BYTES, DX
	MOVQ BUCKETS, AX
	SHLQ $BUCKET_SHIFT, AX
	CMPQ DX, AX
	JNE  probe
	XORQ DX, DX
	JMP  probe
