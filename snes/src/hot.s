; The twin of hot.c in 16-bit 65816 code. C runs with 8-bit registers, so each call widens them
; and narrows them again. Nothing here uses more of the zero page than cc65 lends to any call.

        .p816
        .smart
        .include "zeropage.inc"
        .export _collideRect, _collideTile, _grzi_pushed_tile, _collideRectBullets

MULTIPLY = $4202                ; two factors of 8 bits; the product is ready 8 cycles later
PRODUCT  = $4216

.struct Rect
        left    .word
        top     .word
        width   .word
        height  .word
.endstruct

.struct Bullets
        first   .addr
        stride  .byte
        count   .byte
        width   .word
        height  .word
.endstruct

; Returns A's low byte to C, which expects X to hold a high byte of 0.
.macro return_byte
        sep #$30
        ldx #0
        rts
.endmacro

; Goes to `miss` unless the rectangles at X and Y overlap on one axis. They do if the one that
; starts first is longer than the distance between their starts, which takes one subtraction.
.macro overlap_on start, size, miss
        .local overflowed, x_first, y_first, level, done
        lda a:start,y
        sec
        sbc a:start,x
        bvs overflowed
        bmi y_first
        beq level
x_first:
        cmp a:size,x
        bcs miss
        bra done
overflowed:
        bmi x_first
        bra y_first
level:
        cmp a:size,x
        bcs miss
y_first:
        eor #$FFFF
        inc a
        cmp a:size,y
        bcs miss
done:
.endmacro

; u8 collideRect(const Rect *a, const Rect *b)
.proc _collideRect
        sta ptr1
        stx ptr1+1
        rep #$31
        ldy ptr1
        lda (sp)
        tax
        lda sp
        adc #2
        sta sp
        overlap_on Rect::left, Rect::width, miss
        overlap_on Rect::top, Rect::height, miss
        sep #$30
        lda #1
        ldx #0
        rts
miss:   sep #$30
        lda #0
        tax
        rts
.endproc

; u8 collideTile(s16 x, s16 y, const u8 *map, u16 width), for callers that avoid the macro.
.proc _collideTile
        sta ptr2
        stx ptr2+1
        rep #$31
        ldx sp
        txa
        adc #6
        sta sp
        lda a:4,x
        pha
        lda a:2,x
        pha
        pei (ptr2)
        lda a:0,x
        sta ptr1
        jsr look_up
        rts
.endproc

; u8 grzi_pushed_tile(const u8 *map), with x, y and the width on the processor's stack.
        .a8
        .i8
_grzi_pushed_tile:
        sta ptr1
        stx ptr1+1
.proc look_up
        map   = ptr1
        width = ptr2
        rep #$30
        ply                     ; the return address
        pla
        sta width
        plx                     ; y
        pla                     ; x
        phy
        bmi outside
        lsr a
        lsr a
        lsr a
        cmp width
        bcs outside
        adc map
        tay                     ; the column's tile in the first row
        txa
        bmi outside
        lsr a
        lsr a
        lsr a
        tax                     ; the row
        ora width
        cmp #256
        bcs large
        txa
        xba
        ora width
        sta MULTIPLY
        tya
        nop
        nop
        adc PRODUCT
        tay
fetch:  lda a:0,y
        return_byte

        .a16
        .i16
outside:
        lda #1
        return_byte

        .a16
        .i16
large:  stx ptr1                ; a factor is too long for the multiplier: shift and add
        tya
@bit:   lsr ptr1
        bcc @skip
        clc
        adc width
@skip:  asl width
        ldx ptr1
        bne @bit
        tay
        bra fetch
.endproc

; A bullet overlaps the rectangle at X on one axis if its start is among `span` values from `low`
; on, so one unsigned comparison tests both edges. `before` gets low - 1, because the loop
; subtracts with the carry clear. The Bullets are at Y.
.macro range_on start, size, bullet_size, before, span, nothing
        .local fits
        lda a:size,x
        beq nothing
        lda a:bullet_size,y
        beq nothing
        dec a
        clc
        adc a:size,x
        bcc fits
        lda #$FFFF
fits:   sta span
        lda a:start,x
        sec
        sbc a:bullet_size,y
        sta before
.endmacro

; u8 collideRectBullets(const Rect *r, const Bullets *bullets, u8 *hits, u8 capacity)
        .a8
        .i8
.proc _collideRectBullets
        before_x = ptr1
        span_x   = ptr2
        before_y = ptr3
        span_y   = ptr4
        step     = sreg         ; the stride less 1, because the loop adds with the carry set
        hits     = regsave
        count    = regsave+2
        found    = tmp1
        capacity = tmp2
        sta capacity
        stz found
        rep #$31
        ldx sp
        txa
        adc #6
        sta sp
        lda a:0,x
        sta hits
        ldy a:2,x
        lda a:4,x
        tax
        range_on Rect::left, Rect::width, Bullets::width, before_x, span_x, done
        range_on Rect::top, Rect::height, Bullets::height, before_y, span_y, done
        lda a:Bullets::stride,y
        and #$FF
        dec a
        sta step
        ldx a:Bullets::first,y
        lda a:Bullets::count,y
        and #$FF
        sta count
        tay                     ; the bullets left
        clc
        bne test
done:   lda found
        return_byte

        .a16
        .i16
test:   lda a:0,x
        sbc before_x
        cmp span_x
        bcc column
next:   txa
        adc step
        tax
        dey
        bne test
        bra done

column: lda a:2,x
        sbc before_y
        cmp span_y
        bcs next
        sep #$20
        lda found
        inc found
        cmp capacity
        bcs full
        tya
        eor #$FF
        sec
        adc count
        sta (hits)
        rep #$20
        inc hits
full:   rep #$20
        sec
        bra next
.endproc
