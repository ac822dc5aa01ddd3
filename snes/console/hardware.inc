; The console's registers, under their usual names.

INIDISP  = $2100
OBSEL    = $2101
OAMADD   = $2102
OAMDATA  = $2104
BGMODE   = $2105
BG1SC    = $2107
BG1VOFS  = $210E
VMAIN    = $2115
VMADD    = $2116
VMDATA   = $2118
CGADD    = $2121
CGDATA   = $2122
TM       = $212C
COLDATA  = $2132
SETINI   = $2133
SLHV     = $2137
OPHCT    = $213C
OPVCT    = $213D
STAT78   = $213F
WMDATA   = $2180
WMADD    = $2181
JOYWR    = $4016
NMITIMEN = $4200
WRIO     = $4201
MDMAEN   = $420B
HDMAEN   = $420C
MEMSEL   = $420D
RDNMI    = $4210
HVBJOY   = $4212
JOY1     = $4218
DMAP0    = $4300
A1T0     = $4302
A1B0     = $4304
DAS0     = $4305

VBLANK_LINE = 225
FRAME_LINES = 262
BG_MAP      = $4000             ; in words of video memory; the sheet of tiles is at 0

DMA_FIXED = $08                 ; read the same byte over and over
DMA_WORDS = $01                 ; write to two registers in turn

; Copies `bytes` (0 means 65,536) from bank 0 to a register. Needs an 8-bit A and a 16-bit X.
.macro dma source, register, bytes, mode
        ldx #<register << 8 | (mode)
        stx DMAP0
        ldx #source
        stx A1T0
        stz A1B0
        ldx #bytes
        stx DAS0
        lda #1
        sta MDMAEN
.endmacro

; Notes where the beam is, for read_beam. Needs an 8-bit A.
.macro latch_beam
        lda SLHV
        lda STAT78
.endmacro

; Reads OPHCT or OPVCT into A, and leaves A 16 bits wide.
.macro read_beam counter
        sep #$20
        lda counter
        xba
        lda counter
        and #1
        xba
        rep #$20
.endmacro

; Reads the scanline into a 16-bit A, counted from the start of the vertical blank.
.macro read_line
        .local counted
        read_beam OPVCT
        sec
        sbc #VBLANK_LINE
        bcs counted
        adc #FRAME_LINES
counted:
.endmacro
