/* A mesh is loaded just as a scene will load it, which shows whether it is sound and which pictures it
 * uses. Most are then copied as they are. Those that RealmCrafter treats specially, by their names or
 * their textures' names, are written anew as B3D, which can say the same things. */
#include "tools/import/realmcrafter/convert.h"

#include "scene/b3d.h"
#include "scene/mesh.h"
#include "scene/shapes.h"

/* light_1.5_150_240_0.b3d has a range of 1.5, then red, green and blue. */
static bool read_light_name(squall_job *job, const char *name, rc_mesh *mesh)
{
    static const char prefix[] = "light_";
    const char *rest = squall_job_stem(job, name);
    if (!squall_starts_with(rest, prefix))
        return false;
    rest += strlen(prefix);
    double numbers[4];
    for (size_t i = 0; i < SQUALL_COUNT(numbers); i++) {
        size_t length = strcspn(rest, "_");
        if (!squall_parse_number(squall_job_text(job, "%.*s", (int)length, rest), &numbers[i]))
            return false;
        numbers[i] = fmin(fmax(numbers[i], 0), i ? 255 : SQUALL_WORLD_LIMIT);
        rest += length + (rest[length] != '\0');
    }
    mesh->light_range = (float)numbers[0];
    mesh->light_color =
        (squall_color){(float)numbers[1] / 255, (float)numbers[2] / 255, (float)numbers[3] / 255};
    return true;
}

static const char *folder_of(squall_job *job, const char *path)
{
    return squall_job_text(job, "%.*s", (int)(squall_path_name(path) - path), path);
}

/* A picture below the mesh's folder keeps its place. Any other goes beside the mesh, where it is
 * found whatever folder the mesh names. */
static void copy_picture(squall_job *job, squall_found_media mesh, const squall_texture_source *texture,
                         bool beside)
{
    if (!texture->path || texture->data)
        return;
    const char *folder = folder_of(job, mesh.path);
    bool below =
        strncmp(texture->path, folder, strlen(folder)) == 0 && !strstr(texture->path + strlen(folder), "..");
    const char *name = below && !beside ? texture->path + strlen(folder) : squall_path_name(texture->path);
    squall_media_copy_picture(
        job,
        (squall_found_media){texture->path, squall_job_text(job, "%s%s", folder_of(job, mesh.name), name)});
}

static void copy_pictures(squall_job *job, squall_found_media mesh, const squall_model *model, bool beside)
{
    for (size_t i = 0; i < model->surface_count; i++) {
        const squall_material *material = model->surfaces[i]->material;
        for (size_t layer = 0; layer < material->layer_count; layer++)
            copy_picture(job, mesh, &material->layers[layer].texture, beside);
        copy_picture(job, mesh, &material->maps[SQUALL_MAP_NORMAL].texture, beside);
    }
}

static squall_texture_source companion(squall_job *job, const char *mesh_path, const char *suffix)
{
    const char *path = squall_job_text(job, "%s%s_%s.jpg", folder_of(job, mesh_path),
                                       squall_job_stem(job, mesh_path), suffix);
    return (squall_texture_source){.path = job->host.file_size(job->host.user, path) >= 0 ? path : NULL};
}

/* A mesh in a folder called Bumped takes its pictures from files that are named after it. */
static bool dress_bumped(squall_job *job, const char *path, squall_model *model)
{
    squall_texture_source color = companion(job, path, "COLOR");
    squall_material *materials = color.path ? squall_model_copy_materials(model, &job->arena) : NULL;
    if (!materials)
        return false;
    for (size_t i = 0; i < model->surface_count; i++) {
        squall_material *material = &materials[i];
        material->layers[0] = squall_layer_of(color);
        material->layer_count = 1;
        material->maps[SQUALL_MAP_NORMAL] = squall_layer_of(companion(job, path, "NORMAL"));
    }
    return true;
}

static bool has_flags_by_name(const squall_model *model)
{
    for (size_t i = 0; i < model->surface_count; i++) {
        const squall_material *material = model->surfaces[i]->material;
        const squall_texture_source *first = &material->layers[0].texture;
        if (material->layer_count && !first->data &&
            squall_b3d_texture_flags(squall_path_name(first->path), 0))
            return true;
    }
    return false;
}

/* An animated mesh keeps its nodes, and where it is placed replaces the root's own transform.
 * Returns whether that changes anything. */
static bool clear_root_transform(squall_bytes file)
{
    squall_cursor whole = {.at = file.data, .left = file.size};
    squall_cursor chunks;
    squall_cursor root;
    if (!squall_b3d_next_chunk(&whole, "BB3D", &chunks))
        return false;
    squall_cursor_take(&chunks, sizeof(int32_t)); /* the version */
    if (!squall_b3d_next_chunk(&chunks, "NODE", &root))
        return false;
    squall_b3d_string(&root);
    squall_cursor stored = squall_cursor_take(&root, sizeof squall_b3d_unmoved);
    unsigned char *transform = file.data + (stored.at - file.data);
    bool moved = false;
    for (size_t i = 0; i < SQUALL_COUNT(squall_b3d_unmoved); i++)
        moved |= squall_cursor_f32(&stored) != squall_b3d_unmoved[i];
    if (moved && !stored.failed)
        memcpy(transform, squall_b3d_unmoved, sizeof squall_b3d_unmoved);
    return moved && !stored.failed;
}

static bool has_vertices_out_of_the_world(const squall_builder *builder)
{
    for (size_t i = 0; i < builder->vertex_count; i++)
        if (!squall_point_in_world(squall_point_add((squall_point){0}, builder->vertices[i].position)))
            return true;
    return false;
}

/* `changed` gets the file's new contents, if it has any. Published games encrypt their meshes, or scramble
 * the vertices of all of them, so those are only counted here. */
static bool load(rc_project *project, const char *path, bool animated, squall_bytes *changed,
                 squall_model *model)
{
    squall_job *job = project->job;
    squall_error error;
    squall_status status = SQUALL_BAD_FILE;
    bool protected = squall_same_text(squall_path_extension(path), "eb3d");
    squall_bytes file = {0};
    *changed = file;
    if (squall_same_text(squall_path_extension(path), "b3d") && squall_job_read(job, path, &file)) {
        if (animated && clear_root_transform(file))
            *changed = file;
        squall_builder builder = {.arena = &job->arena, .path = path, .error = &error};
        squall_b3d_read(&builder, file.data, file.size);
        protected = has_vertices_out_of_the_world(&builder);
        status = squall_builder_finish(&builder, model);
    } else if (!protected) {
        status = squall_mesh_load(&job->arena, path, model, &error);
    }
    if (protected && project->protected_count++ == 0)
        project->first_protected = path;
    if (!protected && status != SQUALL_OK)
        squall_job_leave_out_for(job, SQUALL_FILE_MESH, path, &error);
    return status == SQUALL_OK;
}

static float largest_scale(const rc_project *project, int id)
{
    float largest = 1e-4F;
    for (const rc_area *area = project->areas.items; area < project->areas.items + project->areas.count;
         area++)
        for (size_t i = 0; i < area->zone.scenery.count; i++)
            if (area->zone.scenery.items[i].mesh == id)
                largest = fmaxf(largest, squall_vec3_length(area->zone.scenery.items[i].at.scale) / sqrtf(3));
    return largest;
}

/* A cube under the mesh's own name, for the original to replace. Its largest copy is about a metre wide. */
static const char *add_stand_in(rc_project *project, const char *name, rc_mesh *mesh)
{
    squall_job *job = project->job;
    squall_model cube;
    if (squall_shape_make(&job->arena, SQUALL_SHAPE_BOX, (squall_vec3){0}, &cube, NULL) != SQUALL_OK)
        return NULL;
    float units = 1 / (largest_scale(project, mesh->id) * project->scale);
    squall_vertex *vertices = (squall_vertex *)cube.vertices; /* Nothing else has them. */
    for (size_t i = 0; i < cube.vertex_count; i++)
        vertices[i].position = squall_vec3_scale(vertices[i].position, units);
    mesh->model = (squall_model){0};
    if (!squall_same_text(squall_path_extension(name), "b3d"))
        name = squall_job_text(job, "%s.remade.b3d", name);
    return squall_rc_add_b3d(job, name, &cube);
}

static const char *convert(rc_project *project, squall_found_media found, bool animated, rc_mesh *mesh)
{
    squall_job *job = project->job;
    squall_model *model = &mesh->model;
    const char *extension = squall_path_extension(found.path);
    squall_bytes changed;
    if (!load(project, found.path, animated, &changed, model))
        return add_stand_in(project, found.name, mesh);
    bool remade = (squall_contains(found.name, "Bumped/") && dress_bumped(job, found.path, model)) ||
                  (!squall_same_text(extension, "b3d") && has_flags_by_name(model));
    copy_pictures(job, found, model, remade);
    const char *new_name = squall_job_text(job, "%s.remade.b3d", found.name);
    mesh->is_animated = animated && model->rig && !remade;
    if (remade)
        return squall_rc_add_b3d(job, new_name, model);
    if (changed.data)
        return squall_job_add_bytes(job, SQUALL_FILE_MESH, new_name, changed.data, changed.size);
    return squall_job_add_copy(job, SQUALL_FILE_MESH, found.name, found.path);
}

const rc_mesh *squall_rc_mesh(rc_project *project, int id)
{
    if (project->meshes[id])
        return project->meshes[id];
    rc_mesh *mesh = project->meshes[id] = squall_job_alloc(project->job, 1, sizeof *mesh);
    mesh->id = id;
    rc_media_record record;
    squall_found_media found;
    if (!squall_rc_look_up(project, RC_MESHES, id, &record))
        return mesh;
    mesh->is_light = read_light_name(project->job, record.name, mesh);
    mesh->is_dungeon =
        squall_contains(record.name, "RCDungeon\\") || squall_contains(record.name, "CustomChunk\\");
    if (!mesh->is_light && squall_rc_find(project, RC_MESHES, record.name, &found))
        mesh->name = convert(project, found, record.flags != 0, mesh);
    return mesh;
}
