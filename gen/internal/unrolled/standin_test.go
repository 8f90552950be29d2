package unrolled

// packings has each packing, by the largest size that it serves. On the generated
// code, another file takes this one's place.
var packings = map[int]*queensgenPacking{12: &controls[12], 16: &controls[16], 21: &controls[21], 32: &controls[32]}
