#include "image/cube_map.h"

#include "base/maths.h"
#include "base/text.h"
#include "image/panorama.h"

#include <string.h>

enum { RIGHT, LEFT, TOP, BOTTOM, FRONT, BACK };
enum { NARROWEST_PANORAMA = 128, WIDEST_PANORAMA = 8192, SEAM_SAMPLES = 32, BLANK_SAMPLES = 16 };

static const float BLANK_TOLERANCE = 0.06F; /* Which allows for JPEG. */
static const float BLANK_SHARE = 0.85F;     /* Which allows for a signature. */

static const struct {
    squall_vec3 out, right, down;
} axes[SQUALL_CUBE_FACES] = {
    [RIGHT] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  [LEFT] = {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    [TOP] = {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},    [BOTTOM] = {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    [FRONT] = {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}}, [BACK] = {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}},
};

/* Cells count along the rows. */
static const struct layout {
    int columns, rows, cells[SQUALL_CUBE_FACES], back_turns;
} layouts[] = {
    {4, 3, {6, 4, 1, 9, 5, 7}, 0}, {4, 3, {7, 5, 2, 10, 6, 4}, 0}, {3, 4, {5, 3, 1, 7, 4, 10}, 2},
    {6, 1, {0, 1, 2, 3, 4, 5}, 0}, {1, 6, {0, 1, 2, 3, 4, 5}, 0},
};

/* The first few could mean nothing else. The rest count only where another face is there too. */
enum { UNMISTAKABLE_NAMES = 3 };
static const char *const face_names[][SQUALL_CUBE_FACES] = {
    {"px", "nx", "py", "ny", "pz", "nz"},
    {"posx", "negx", "posy", "negy", "posz", "negz"},
    {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"},
    {"right", "left", "top", "bottom", "front", "back"},
    {"right", "left", "up", "down", "front", "back"},
    {"rt", "lf", "up", "dn", "ft", "bk"},
};

static float value_at(const squall_raster *raster, int x, int y, size_t channel)
{
    size_t index = 4 * ((size_t)y * (size_t)raster->width + (size_t)x) + channel;
    return raster->floats ? raster->floats[index] : (float)raster->bytes[index] / UINT8_MAX;
}

/* ---- Finding the faces ---- */

/* A panorama may have a cross's proportions, but not its blank corners. */
static bool is_blank_between_faces(const squall_raster *raster, const struct layout *layout, int side)
{
    bool used[12] = {0};
    for (size_t face = 0; face < SQUALL_CUBE_FACES; face++)
        used[layout->cells[face]] = true;
    int samples = 0, blanks = 0;
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        for (int i = 0; !used[cell] && i < BLANK_SAMPLES * BLANK_SAMPLES; i++, samples++) {
            int x =
                cell % layout->columns * side + (2 * (i % BLANK_SAMPLES) + 1) * side / (2 * BLANK_SAMPLES);
            int y =
                cell / layout->columns * side + (2 * (i / BLANK_SAMPLES) + 1) * side / (2 * BLANK_SAMPLES);
            float difference = 0;
            for (size_t channel = 0; channel < 4; channel++)
                difference += fabsf(value_at(raster, x, y, channel) - value_at(raster, 0, 0, channel));
            blanks += difference <= BLANK_TOLERANCE || value_at(raster, x, y, 3) == 0;
        }
    }
    return (float)blanks >= BLANK_SHARE * (float)samples;
}

bool squall_cube_map_find(const squall_raster *raster, squall_cube_map *cube)
{
    for (const struct layout *layout = layouts; layout < layouts + SQUALL_COUNT(layouts); layout++) {
        int side = raster->width / layout->columns;
        if (side == 0 || side != raster->height / layout->rows ||
            !is_blank_between_faces(raster, layout, side))
            continue;
        cube->side = side;
        for (size_t face = 0; face < SQUALL_CUBE_FACES; face++) {
            int cell = layout->cells[face];
            cube->faces[face] = (struct squall_cube_face){raster, cell % layout->columns * side,
                                                          cell / layout->columns * side,
                                                          face == BACK ? layout->back_turns : 0};
        }
        return true;
    }
    return false;
}

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_letter(char letter)
{
    return is_capital(letter) || (letter >= 'a' && letter <= 'z');
}

/* Where one of the names ends the file's stem as a word of its own, or NULL. */
static const char *find_face_name(const char *named, const char *stem_end, const char *const *names)
{
    const char *stem = squall_path_name(named);
    for (size_t face = 0; face < SQUALL_CUBE_FACES; face++) {
        size_t length = strlen(names[face]);
        if (length > (size_t)(stem_end - stem))
            continue;
        const char *word = stem_end - length;
        char typed[8];
        squall_format(typed, sizeof typed, "%.*s", (int)length, word);
        if (squall_same_text(typed, names[face]) &&
            (word == stem || !is_letter(word[-1]) || (is_capital(*word) && !is_capital(word[-1]))))
            return word;
    }
    return NULL;
}

/* In the letter case of `word`. Returns how many of them exist. */
static int spell_paths(const squall_host *host, const char *named, const char *word, const char *stem_end,
                       const char *const *names, char paths[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES])
{
    int found = 0;
    for (size_t face = 0; face < SQUALL_CUBE_FACES; face++) {
        char name[8] = "";
        for (size_t i = 0; names[face][i]; i++)
            name[i] = (char)(names[face][i] + (is_capital(word[i > 0]) ? 'A' - 'a' : 0));
        squall_format(paths[face], SQUALL_PATH_BYTES, "%.*s%s%s", (int)(word - named), named, name, stem_end);
        found += host->file_size(host->user, paths[face]) >= 0;
    }
    return found;
}

bool squall_cube_face_paths(const squall_host *host, const char *named,
                            char paths[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES])
{
    const char *extension = squall_path_extension(named);
    const char *stem_end = *extension ? extension - 1 : named + strlen(named), *best_word = NULL;
    size_t best = 0;
    int most = 0;
    for (size_t set = 0; set < SQUALL_COUNT(face_names); set++) {
        const char *word = find_face_name(named, stem_end, face_names[set]);
        int found = word ? spell_paths(host, named, word, stem_end, face_names[set], paths) : 0;
        if (found > most && (found > 1 || set < UNMISTAKABLE_NAMES)) {
            most = found;
            best = set;
            best_word = word;
        }
    }
    return best_word && spell_paths(host, named, best_word, stem_end, face_names[best], paths);
}

/* ---- Unfolding ---- */

/* Where the direction meets that face, or the nearest place on it. */
static void sample_face(const squall_cube_map *cube, size_t index, squall_vec3 direction, float pixel[4])
{
    const struct squall_cube_face *face = &cube->faces[index];
    float depth = squall_vec3_dot(direction, axes[index].out), last = (float)cube->side - 1;
    float u = squall_vec3_dot(direction, axes[index].right) / depth;
    float v = squall_vec3_dot(direction, axes[index].down) / depth;
    for (int turn = 0; turn < face->quarter_turns; turn++) {
        float was = u;
        u = -v;
        v = was;
    }
    u = squall_clamp((u * (float)cube->side + last) / 2, 0, last);
    v = squall_clamp((v * (float)cube->side + last) / 2, 0, last);
    int x = face->left + (int)u, y = face->top + (int)v, next_x = x + (u < last), next_y = y + (v < last);
    float across = u - (float)(int)u, down = v - (float)(int)v;
    for (size_t i = 0; i < 4; i++)
        pixel[i] = squall_mix(
            squall_mix(value_at(face->raster, x, y, i), value_at(face->raster, next_x, y, i), across),
            squall_mix(value_at(face->raster, x, next_y, i), value_at(face->raster, next_x, next_y, i),
                       across),
            down);
}

/* How much the faces differ along the cube's edges. */
static float seam_error(const squall_cube_map *cube)
{
    float error = 0;
    for (size_t a = 0; a < SQUALL_CUBE_FACES; a++) {
        for (size_t b = (a | 1) + 1; b < SQUALL_CUBE_FACES; b++) {
            squall_vec3 middle = squall_vec3_add(axes[a].out, axes[b].out);
            squall_vec3 along = squall_vec3_cross(axes[a].out, axes[b].out);
            for (int i = 0; i < SEAM_SAMPLES; i++) {
                squall_vec3 at =
                    squall_vec3_add(middle, squall_vec3_scale(along, (2 * (float)i + 1) / SEAM_SAMPLES - 1));
                float one[4], other[4];
                sample_face(cube, a, at, one);
                sample_face(cube, b, at, other);
                for (size_t channel = 0; channel < 3; channel++)
                    error += fabsf(one[channel] - other[channel]) / (1 + one[channel] + other[channel]);
            }
        }
    }
    return error;
}

/* Engines disagree on which side is left, and on how the top and the bottom are turned. Where another way
 * fits far better than the usual one, that is the way that the picture was made for. */
static squall_cube_map fit_seams(squall_cube_map usual)
{
    squall_cube_map best = usual;
    float least = seam_error(&usual) / 2;
    for (int way = 1; way < 2 * 4 * 4; way++) {
        squall_cube_map cube = usual;
        cube.faces[RIGHT] = usual.faces[way % 2 ? LEFT : RIGHT];
        cube.faces[LEFT] = usual.faces[way % 2 ? RIGHT : LEFT];
        cube.faces[TOP].quarter_turns = way / 2 % 4;
        cube.faces[BOTTOM].quarter_turns = way / 8;
        float error = seam_error(&cube);
        if (error < least) {
            least = error;
            best = cube;
        }
    }
    return best;
}

static size_t face_toward(squall_vec3 direction)
{
    if (fabsf(direction.y) >= squall_max(fabsf(direction.x), fabsf(direction.z)))
        return direction.y > 0 ? TOP : BOTTOM;
    if (fabsf(direction.x) >= fabsf(direction.z))
        return direction.x > 0 ? RIGHT : LEFT;
    return direction.z < 0 ? FRONT : BACK;
}

bool squall_cube_map_unfold(const squall_host *host, squall_cube_map cube, squall_raster *panorama)
{
    int width = (int)squall_clamp(4 * (float)cube.side, NARROWEST_PANORAMA, WIDEST_PANORAMA);
    *panorama = (squall_raster){.width = width, .height = width / 2};
    if (cube.faces[0].raster->floats)
        panorama->floats = squall_alloc(host, squall_raster_pixels(panorama), sizeof(float[4]));
    else
        panorama->bytes = squall_alloc(host, squall_raster_pixels(panorama), 4);
    if (!panorama->floats && !panorama->bytes)
        return false;
    for (size_t face = 0; face < SQUALL_CUBE_FACES; face++)
        panorama->has_alpha |= cube.faces[face].raster->has_alpha;
    cube = fit_seams(cube);
    size_t at = 0;
    for (int y = 0; y < panorama->height; y++) {
        for (squall_panorama_walk walk = squall_panorama_row(width, width / 2, y); walk.x < width;
             squall_panorama_step(&walk)) {
            float pixel[4];
            sample_face(&cube, face_toward(walk.direction), walk.direction, pixel);
            for (size_t channel = 0; channel < 4; channel++, at++) {
                if (panorama->floats)
                    panorama->floats[at] = pixel[channel];
                else
                    panorama->bytes[at] = (uint8_t)(pixel[channel] * UINT8_MAX + 0.5F);
            }
        }
    }
    return true;
}
