//go:build !purego

#include "textflag.h"

// kernel.go says what each of these does, and draws their data. kernel_amd64.go says what input each can take.

// func findPairAVX2(x, y *uint16, count int, v uint16) int
//
// x[i] ^ y[i] is v just if x[i] ^ v is y[i].
//
//	SI, DI  x and y
//	Y0      v, in each of 16 lanes
//	BX      the index of the next pair
//	R8, CX  the last index at which 64 pairs are left, and the last at which 16 are
TEXT ·findPairAVX2(SB), NOSPLIT, $0-40
	MOVQ    x+0(FP), SI
	MOVQ    y+8(FP), DI
	MOVQ    count+16(FP), CX
	MOVWLZX v+24(FP), AX
	VMOVD   AX, X0
	VPBROADCASTW X0, Y0
	XORQ    BX, BX
	LEAQ    -64(CX), R8
	SUBQ    $16, CX

	// Skip 64 pairs at a time, until some of them match or fewer are left.
wide:
	CMPQ     BX, R8
	JGT      narrow
	VPXOR    (SI)(BX*2), Y0, Y1
	VPXOR    32(SI)(BX*2), Y0, Y2
	VPXOR    64(SI)(BX*2), Y0, Y3
	VPXOR    96(SI)(BX*2), Y0, Y4
	VPCMPEQW (DI)(BX*2), Y1, Y1
	VPCMPEQW 32(DI)(BX*2), Y2, Y2
	VPCMPEQW 64(DI)(BX*2), Y3, Y3
	VPCMPEQW 96(DI)(BX*2), Y4, Y4
	VPOR     Y1, Y2, Y1
	VPOR     Y3, Y4, Y3
	VPOR     Y1, Y3, Y1
	VPTEST   Y1, Y1
	JNZ      narrow
	ADDQ     $64, BX
	JMP      wide

	// Test 16 pairs at a time. The last step is moved back to end with the pairs, so it overlaps the one before.
narrow:
	CMPQ      BX, CX
	CMOVQGT   CX, BX
	VPXOR     (SI)(BX*2), Y0, Y1
	VPCMPEQW  (DI)(BX*2), Y1, Y1
	VPMOVMSKB Y1, AX
	TESTL     AX, AX
	JNZ       found
	CMPQ      BX, CX
	LEAQ      16(BX), BX
	JLT       narrow
	VZEROUPPER
	MOVQ      $-1, ret+32(FP)
	RET

	// AX has two bits for each pair.
found:
	TZCNTL AX, AX
	SHRL   $1, AX
	ADDQ   BX, AX
	VZEROUPPER
	MOVQ   AX, ret+32(FP)
	RET

// func markPairsAVX2(x, y *uint16, count int, f *filter, seen *valueMarks)
//
//	SI, DI       the next pairs of x and y
//	CX           how many pairs are left
//	R8           seen
//	Y8, Y9, Y10  the filter's table for each nibble, in both halves of the register
//	Y11          0x0f in each byte
//	Y12          0x00ff in each value
//	Y13          zero
TEXT ·markPairsAVX2(SB), NOSPLIT, $0-40
	MOVQ x+0(FP), SI
	MOVQ y+8(FP), DI
	MOVQ count+16(FP), CX
	MOVQ f+24(FP), AX
	MOVQ seen+32(FP), R8
	VBROADCASTI128 (AX), Y8
	VBROADCASTI128 16(AX), Y9
	VBROADCASTI128 32(AX), Y10
	MOVL  $0x0f, AX
	VMOVD AX, X0
	VPBROADCASTB X0, Y11
	MOVL  $0xff, AX
	VMOVD AX, X0
	VPBROADCASTW X0, Y12
	VPXOR Y13, Y13, Y13

	// Take the nim-sums of 32 pairs.
step:
	VMOVDQU   (SI), Y0
	VMOVDQU   32(SI), Y1
	VPXOR     (DI), Y0, Y0
	VPXOR     32(DI), Y1, Y1
	VPAND     Y12, Y0, Y2
	VPAND     Y12, Y1, Y3
	VPACKUSWB Y3, Y2, Y2   // the low bytes
	VPSRLW    $8, Y0, Y0
	VPSRLW    $8, Y1, Y1
	VPACKUSWB Y1, Y0, Y0   // the high bytes

	// Put the three low nibbles in Y2, Y3 and Y0, and look up the buckets that have each.
	VPSRLW    $4, Y2, Y3
	VPAND     Y11, Y2, Y2
	VPAND     Y11, Y3, Y3
	VPAND     Y11, Y0, Y0
	VPSHUFB   Y2, Y8, Y2
	VPSHUFB   Y3, Y9, Y3
	VPSHUFB   Y0, Y10, Y0

	// Give AX a bit for each pair for which some bucket has all three.
	VPAND     Y2, Y3, Y2
	VPAND     Y2, Y0, Y0
	VPCMPEQB  Y13, Y0, Y0
	VPMOVMSKB Y0, AX
	XORL      $-1, AX
	JNZ       hit

next:
	ADDQ $64, SI
	ADDQ $64, DI
	SUBQ $32, CX
	JNZ  step
	VZEROUPPER
	RET

	// Mark each pair that passed. Packing works within each half of a register, which has exchanged bits 3 and 4
	// of the pair's index. To undo that, DX becomes 0b11000 if those bits differ and 0 if not, and is xored in.
hit:
	TZCNTL  AX, BX
	MOVL    BX, DX
	SHRL    $1, DX
	XORL    BX, DX
	ANDL    $8, DX
	LEAL    (DX)(DX*2), DX
	XORL    DX, BX
	MOVWLZX (SI)(BX*2), DX
	XORW    (DI)(BX*2), DX
	MOVB    $1, (R8)(DX*1)
	BLSRL   AX, AX
	JNZ     hit
	JMP     next

// PROBE ors the 64 bytes at word i of a run into two registers.
#define PROBE(i, low, high) \
	MOVLQSX (4*i)(SI), AX;          \
	VPOR    (BX)(AX*1), low, low;   \
	VPOR    32(BX)(AX*1), high, high

// func orRunsAVX2(base *byte, runs *run, count int, to *row) bool
//
//	BX      base, which the offsets are from
//	SI, CX  the next run, and how many are left
//	Y8, Y9  the row
//	Y10     all ones
//	Y11     zero
TEXT ·orRunsAVX2(SB), NOSPLIT, $0-33
	MOVQ     base+0(FP), BX
	MOVQ     runs+8(FP), SI
	MOVQ     count+16(FP), CX
	MOVQ     to+24(FP), DI
	VMOVDQU  (DI), Y8
	VMOVDQU  32(DI), Y9
	VPCMPEQB Y10, Y10, Y10
	VPXOR    Y11, Y11, Y11

	// Or the run's probes into Y0 and Y1. Half go by way of Y2 and Y3, so that two chains can run at once.
run:
	MOVLQSX 4(SI), AX
	VMOVDQU (BX)(AX*1), Y0
	VMOVDQU 32(BX)(AX*1), Y1
	MOVLQSX 8(SI), AX
	VMOVDQU (BX)(AX*1), Y2
	VMOVDQU 32(BX)(AX*1), Y3
	PROBE(3, Y0, Y1)
	PROBE(4, Y2, Y3)
	PROBE(5, Y0, Y1)
	PROBE(6, Y2, Y3)
	PROBE(7, Y0, Y1)
	PROBE(8, Y2, Y3)
	PROBE(9, Y0, Y1)
	PROBE(10, Y2, Y3)
	PROBE(11, Y0, Y1)
	PROBE(12, Y2, Y3)
	PROBE(13, Y0, Y1)
	PROBE(14, Y2, Y3)
	PROBE(15, Y0, Y1)
	VPOR    Y2, Y0, Y0
	VPOR    Y3, Y1, Y1

	// Shift those 512 bits down, and or them into the row. An instruction shifts only within words,
	// so Y2 and Y3 get the words above those of Y0 and Y1, whose low bits are shifted in.
	VPERM2I128 $0x21, Y1, Y0, Y2
	VPERM2I128 $0x21, Y11, Y1, Y3
	VPALIGNR   $8, Y0, Y2, Y2
	VPALIGNR   $8, Y1, Y3, Y3
	MOVL       (SI), AX
	MOVL       $64, DX
	SUBL       AX, DX
	VMOVD      AX, X4
	VMOVD      DX, X5
	VPSRLQ     X4, Y0, Y0
	VPSRLQ     X4, Y1, Y1
	VPSLLQ     X5, Y2, Y2
	VPSLLQ     X5, Y3, Y3
	VPOR       Y0, Y2, Y0
	VPOR       Y1, Y3, Y1
	VPOR       Y0, Y8, Y8
	VPOR       Y1, Y9, Y9

	// VPTEST sets the carry if the row is all ones.
	VPAND      Y8, Y9, Y0
	VPTEST     Y10, Y0
	JCS        full
	ADDQ       $64, SI
	DECQ       CX
	JNZ        run
	MOVB       $0, ret+32(FP)
	JMP        done

full:
	MOVB $1, ret+32(FP)

done:
	VMOVDQU Y8, (DI)
	VMOVDQU Y9, 32(DI)
	VZEROUPPER
	RET

// func orOptionsAVX2(base *uint32, offsets *int32, count int, to *options)
//
//	BX        base, which the offsets are from
//	SI, CX    the next offset, and how many are left
//	Y0 to Y3  the options
TEXT ·orOptionsAVX2(SB), NOSPLIT, $0-32
	MOVQ    base+0(FP), BX
	MOVQ    offsets+8(FP), SI
	MOVQ    count+16(FP), CX
	MOVQ    to+24(FP), DI
	VMOVDQU 0(DI), Y0
	VMOVDQU 32(DI), Y1
	VMOVDQU 64(DI), Y2
	VMOVDQU 96(DI), Y3

step:
	MOVLQSX (SI), AX
	LEAQ    (BX)(AX*4), AX
	VPOR    0(AX), Y0, Y0
	VPOR    32(AX), Y1, Y1
	VPOR    64(AX), Y2, Y2
	VPOR    96(AX), Y3, Y3
	ADDQ    $4, SI
	DECQ    CX
	JNZ     step
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET
