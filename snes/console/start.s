; From power-on to main, and the cartridge's header.

        .p816
        .smart
        .include "zeropage.inc"
        .include "hardware.inc"
        .export __STARTUP__ : absolute = 1
        .import _main, _oamMemory, copydata, initlib, nmi
        .import __RAM_START__, __RAM_SIZE__, __STACKSIZE__

        .segment "STARTUP"

zero:   .byte 0

reset:  sei
        clc
        xce                     ; leave 6502 emulation
        rep #$38
        ldx #$01FF
        txs
        lda #0
        tcd
        sep #$20
        phk
        plb
        stz NMITIMEN
        stz HDMAEN
        stz JOYWR               ; a pad whose latch is left on reports B for every button
        stz MEMSEL              ; SlowROM
        lda #$80
        sta INIDISP             ; screen off
        sta WRIO                ; lets the beam's position be read

        ; Registers and memory hold anything at power-on. Some registers take two bytes.
        ldx #SETINI
@clear: stz a:0,x
        stz a:0,x
        dex
        cpx #INIDISP
        bne @clear
        lda #$E0
        sta COLDATA

        ldx #0
        stx WMADD
        stz WMADD+2
        dma zero, WMDATA, 0, DMA_FIXED
        dma zero, WMDATA, 0, DMA_FIXED
        lda #$80
        sta VMAIN               ; go on to the next word after each high byte
        dma zero, VMDATA, 0, DMA_FIXED | DMA_WORDS
        dma zero, CGDATA, 512, DMA_FIXED

        lda #1
        sta BGMODE              ; 16 colours a tile
        lda #>BG_MAP
        sta BG1SC
        lda #$11
        sta TM                  ; the first background, and the sprites
        ; The picture starts on scanline 1. Sprites allow for that and backgrounds do not, so
        ; scroll by -1 to give both the same y.
        lda #$FF
        sta BG1VOFS
        sta BG1VOFS

        lda #224                ; below the picture
        ldx #4 * 127
@hide:  sta _oamMemory+1,x
        dex
        dex
        dex
        dex
        bpl @hide

        ldx #__RAM_START__ + __RAM_SIZE__ + __STACKSIZE__
        stx sp
        sep #$30
        jsr copydata
        jsr initlib
        lda RDNMI
        lda #$80
        sta NMITIMEN
        jsr _main
@rest:  wai
        bra @rest

ignore: rti

; build.sh fills in the title and the checksum.
        .segment "HEADER"
        .res 21, ' '
        .byte $20               ; LoROM, slow
        .byte 0                 ; no extra chip
        .byte 5                 ; 2^5 KB
        .byte 0                 ; no saved RAM
        .byte 1                 ; North America: 60 frames a second
        .byte 0, 0              ; maker and version
        .word $FFFF, 0          ; the checksum's complement, and the checksum
        .addr 0, 0, ignore, ignore, ignore, nmi, 0, ignore
        .addr 0, 0, ignore, 0, ignore, ignore, reset, ignore
