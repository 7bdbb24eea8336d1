// ROOM is 960 steps of 2 KB, which is the most that one PCALIGN can pad. Each step needs an
// instruction, or the next PCALIGN would find nothing to do.
#define STEP    PCALIGN $2048; FILLER
#define STEPS4  STEP; STEP; STEP; STEP
#define STEPS16 STEPS4; STEPS4; STEPS4; STEPS4
#define STEPS64 STEPS16; STEPS16; STEPS16; STEPS16
#define STEPS320 STEPS64; STEPS64; STEPS64; STEPS64; STEPS64
#define ROOM    STEPS320; STEPS320; STEPS320
