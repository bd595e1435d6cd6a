#include "content/look.h"

static const squall_field lut_fields[] = {
    FIELD(TIME, squall_timed_lut, time, .help = "When it shows in full."),
    FIELD(ASSET, squall_timed_lut, file, .kind = SQUALL_FILE_LUT,
          .help = "A .cube file from sRGB to sRGB, or none."),
};

static const squall_table lut_table = {TABLE("colour table", squall_timed_lut, lut_fields),
                                       .shorthand = "file"};

static const squall_field look_fields[] = {
    FIELD(CURVE, squall_look_desc, exposure, .hourly = true, .initial = "0", .min = -10, .max = 10,
          .help = "Stops by which the picture is brighter."),
    FIELD(CURVE, squall_look_desc, temperature, .hourly = true, .initial = "6500", .min = 2000, .max = 40000,
          .help = "The white balance, in kelvins. As on a camera, more is warmer."),
    FIELD(CURVE, squall_look_desc, saturation, .hourly = true, .initial = "1", .max = 4,
          .help = "Multiplies the strength of colours; 0 is grey."),
    FIELD(CURVE, squall_look_desc, contrast, .hourly = true, .initial = "1", .max = 4,
          .help = "Multiplies the contrast about mid grey."),
    FIELD(MAP, squall_look_desc, lut, .hourly = true, .table = &lut_table, .max = SQUALL_MAX_KEYS,
          .help = "A .cube file, or one for each of several times of day."),
};

const squall_table squall_look_table = {TABLE("look", squall_look_desc, look_fields)};
