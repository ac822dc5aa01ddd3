; The one loop of this game that is too slow in C: see swarm.h.

        .p816
        .smart
        .include "zeropage.inc"
        .import _oamMemory
        .export _swarm, _swarm_gone, _swarm_move

SWARM_SIZE = 127
FIRST_SEEN = 256 - 7            ; the low byte of the least x or y at which 8 px still show

.struct Bullet
        left    .word
        top     .word
        dx      .word
        dy      .word
.endstruct

sprites    = _oamMemory + 4
high_table = _oamMemory + 512
gone_count = ptr1

        .bss
_swarm:      .res SWARM_SIZE * .sizeof(Bullet)
_swarm_gone: .res SWARM_SIZE

        .rodata
ninth_x_bits: .byte $01, $04, $10, $40

; Adds a speed to a place, and leaves the pixel's low byte in A's and its ninth bit in the carry.
.macro advance place, speed
        lda _swarm + place,x
        clc
        adc _swarm + speed,x
        sta _swarm + place,x
        asl a
        asl a
        xba
.endmacro

        .code
; X counts the bytes of the bullets, and Y those of their sprites.
.proc _swarm_move
        rep #$30
        .repeat 16, word
        stz high_table + 2 * word
        .endrepeat
        stz gone_count
        ldx #0
        txy
bullet: advance Bullet::left, Bullet::dx
        sta sprites,y           ; the high byte spoils y, which is written next
        bcs at_side
y_axis: advance Bullet::top, Bullet::dy
        sep #$20
        sta sprites+1,y
        bcs at_top
        cmp #224
        bcs gone
next:   rep #$21
        txa
        adc #.sizeof(Bullet)
        tax
        lsr a
        tay
        cpx #SWARM_SIZE * .sizeof(Bullet)
        bne bullet
        lda gone_count
        sep #$30
        ldx #0
        rts

        .i16
at_top: cmp #FIRST_SEEN
        bcs next
        bra gone

        .a16
at_side:
        jsr set_ninth_bit
        lda sprites,y
        and #$FF
        cmp #FIRST_SEEN
        bcs y_axis
        sep #$20
gone:   lda #224
        sta sprites+1,y
        rep #$20
        stz _swarm + Bullet::dx,x
        stz _swarm + Bullet::dy,x
        tya
        lsr a
        lsr a
        ldy gone_count
        inc gone_count
        sep #$20
        sta _swarm_gone,y
        bra next
.endproc

; For the sprite at Y. Keeps X and Y.
        .a16
.proc set_ninth_bit
        phx
        phy
        tya
        lsr a
        lsr a
        inc a                   ; the sprite's number
        tax
        and #3
        tay
        txa
        lsr a
        lsr a
        tax
        sep #$20
        lda high_table,x
        ora ninth_x_bits,y
        sta high_table,x
        rep #$20
        ply
        plx
        rts
.endproc
