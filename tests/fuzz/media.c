/* The mesh and picture formats whose readers are our own. */
#include "fuzz/targets.h"
#include "image/dds.h"
#include "scene/b3d.h"
#include "support/imports.h"

static packed draft;

static void plant_draft(const fuzz_target *target)
{
    fuzz_plant(target, draft.bytes, draft.size);
    draft.size = 0;
}

static void begin_node(const char *name)
{
    pack(&draft, "{ z fff fff ffff", "NODE", name, 1.0, 2.0, 3.0, 1.0, -2.0, 1.0, 0.7, 0.0, 0.7, 0.0);
}

void prepare_b3d(const fuzz_target *target)
{
    pack(&draft, "{ i {", "BB3D", 1, "TEXS");
    pack(&draft, "z ii ff ff f", "m_leaf.png", 1, 2, 0.0, 0.0, 1.0, 1.0, 0.0);
    pack(&draft, "z ii ff ff f }", "shade.png", SQUALL_B3D_SECOND_UV, 5, 0.5, 0.5, 2.0, 2.0, 1.0);
    pack(&draft, "{ i z ffff f ii ii }", "BRUS", 2, "bark", 1.0, 0.5, 0.2, 0.8, 0.3, 1, 34, 0, 1);
    begin_node("lod0");
    pack_b3d_square(&draft);
    begin_node("collider");
    pack(&draft, "{ i { iii", "MESH", 0, "VRTS", SQUALL_B3D_HAS_NORMALS | SQUALL_B3D_HAS_COLORS, 2, 2);
    for (int i = 0; i < 3; i++)
        pack(&draft, "fff fff ffff ff ff", 1.0 * i, 1.0 * i * i, 0.0, 0.0, 0.0, 1.0, 1.0, 0.5, 0.0, 0.5, 0.0,
             1.0, 1.0, 0.0);
    pack(&draft, "} { i iii } } } } }", "TRIS", -1, 0, 1, 2);
    plant_draft(target);
}

void run_b3d(const fuzz_target *target, squall_bytes input)
{
    squall_arena arena = {.host = &fuzz_host};
    squall_builder builder = {.arena = &arena, .path = target->file};
    squall_model model;
    squall_b3d_read(&builder, input.data, input.size);
    if (squall_builder_finish(&builder, &model) == SQUALL_OK) {
        for (size_t i = 0; i < model.index_count; i++) {
            fuzz_require(model.indices[i] < model.vertex_count, "triangles name vertices that exist", NULL);
            squall_vertex vertex = model.vertices[model.indices[i]];
            fuzz_require(isfinite(squall_vec3_length(vertex.position) + squall_vec3_length(vertex.normal)),
                         "vertices are finite", NULL);
        }
    }
    squall_arena_free(&arena);
}

void prepare_dds(const fuzz_target *target)
{
    enum { ALPHA = 1, COMPRESSED = 4, RGB = 0x40, LUMINANCE = 0x20000 };
    static const struct {
        const char *code;
        int flags, bits;
        uint32_t masks[4];
    } formats[] = {
        {"DXT1", COMPRESSED, 0, {0}},
        {"DXT3", COMPRESSED, 0, {0}},
        {"DXT5", COMPRESSED, 0, {0}},
        {"    ", RGB | ALPHA, 32, {0xff0000, 0xff00, 0xff, 0xff000000}},
        {"    ", RGB, 16, {0xf800, 0x7e0, 0x1f}},
        {"    ", LUMINANCE, 8, {0xff}},
    };
    for (size_t i = 0; i < SQUALL_COUNT(formats); i++) {
        const uint32_t *masks = formats[i].masks;
        pack(&draft, "t ii ii 0 i t i", "DDS ", 124, 0, 3, 5, 60, formats[i].flags, formats[i].code,
             formats[i].bits);
        pack(&draft, "iiii 0 0", masks[0], masks[1], masks[2], masks[3], 20, 64);
        plant_draft(target);
    }
}

void run_dds(const fuzz_target *target, squall_bytes input)
{
    squall_picture picture;
    if (!squall_dds_detect(input.data, input.size) ||
        squall_dds_decode(&fuzz_host, target->file, input.data, input.size, &picture, NULL))
        return;
    fuzz_require(picture.width > 0 && picture.height > 0, "a picture has pixels", NULL);
    squall_free(&fuzz_host, picture.pixels);
}
