/* The routes that a game server uses, as typed calls. */
#include "api/axes.h"
#include "api/clients/c/failure.h"
#include "api/clients/c/request.h"
#include "api/json/decimal.h"
#include "api/json/write.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "samples travel as they lie in memory");

static Question ask_sea(const OceandClient *client, const char *route, size_t count,
                        ReplyReader read)
{
    Question question = {"POST", sea_path(client, route), .read = read, .count = count};
    buffer_print(&question.path, "axes=%s&", axes_names[client->options.axes]);
    return question;
}

static void put_time(Buffer *out, double t)
{
    if (t != OCEAND_NOW)
        json_put_double(out, "t", t);
}

#define NOT_A_TIME "must be a time or OCEAND_NOW; oceand_now() is NaN until the client is ready"

static void put_unless_zero(Buffer *out, const char *key, double value)
{
    if (value != 0)
        json_put_double(out, key, value);
}

static bool is_zero(OceandVector v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static void put_vector(Buffer *out, const char *key, const OceandVector *v)
{
    if (v)
        json_put_doubles(out, key, (double[]){v->x, v->y, v->z}, 3);
}

static void put_vector_unless_zero(Buffer *out, const char *key, OceandVector v)
{
    put_vector(out, key, is_zero(v) ? NULL : &v);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double number_of(const cJSON *item)
{
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

static OceandVector vector_of(const cJSON *list)
{
    return (OceandVector){number_of(cJSON_GetArrayItem(list, 0)),
                          number_of(cJSON_GetArrayItem(list, 1)),
                          number_of(cJSON_GetArrayItem(list, 2))};
}

/* The answer for one body or ray. */
typedef struct {
    union {
        OceandForces forces;
        OceandHit hit;
    };
    OceandError error;
} Slot;

static bool read_slots(OceandRequest *request, const char *key, void (*read)(const cJSON *, Slot *))
{
    const size_t count = request->question.count;
    cJSON *json = cJSON_ParseWithLength(request->reply.body, request->reply.size);
    const cJSON *list = member(json, key), *item;
    if (cJSON_IsArray(list) && (size_t)cJSON_GetArraySize(list) == count)
        request->results = calloc(count + 1, sizeof(Slot));
    Slot *slot = request->results;
    if (slot)
        cJSON_ArrayForEach(item, list) read(item, slot++);
    cJSON_Delete(json);
    return slot != NULL;
}

static const Slot *slot_at(OceandRequest *request, ReplyReader read, size_t index)
{
    const bool there = request_answered(request, read) && index < request->reply.count;
    return there ? (const Slot *)request->results + index : NULL;
}

/* Weather */

OceandRequest *oceand_change_sized(OceandClient *client, const OceandChange *change, size_t size)
{
    OceandChange given;
    if (!copy_sized(&given, sizeof given, change, size))
        return request_refuse("change", NEWER_HEADER);
    cJSON *weather = given.weather ? cJSON_ParseWithOpts(given.weather, NULL, true) : NULL;
    const bool is_object = cJSON_IsObject(weather);
    cJSON_Delete(weather);
    if (!is_object)
        return request_refuse("weather",
                              "must be a JSON object, such as {\"wind\": {\"speed\": 9}}");
    if (!isfinite(given.at) || !isfinite(given.over))
        return request_refuse(isfinite(given.at) ? "over" : "at", "must be a finite number");

    Question question = {.method = "POST"};
    buffer_print(&question.path, "/v1/seas/%s/changes", client->options.sea);
    Buffer *out = &question.body;
    json_open_object(out, NULL);
    if (given.id)
        json_put_string(out, "id", given.id);
    put_unless_zero(out, "at", given.at == OCEAND_NOW ? 0 : given.at);
    put_unless_zero(out, "over", given.over);
    json_put_raw(out, "weather", given.weather, strlen(given.weather));
    json_close_object(out);
    return request_start(client, question);
}

/* Samples */

/* In the order of their bits. */
static const struct {
    const char *name;
    size_t width;
} sample_fields[] = {{"height", 1}, {"normal", 3}, {"velocity", 3}, {"displacement", 3},
                     {"foam", 1},   {"depth", 1},  {"residual", 1}};

static size_t floats_per_point(uint32_t fields)
{
    size_t floats = 0;
    for (size_t bit = 0; bit < COUNT_OF(sample_fields); bit++)
        floats += fields >> bit & 1 ? sample_fields[bit].width : 0;
    return floats;
}

static bool read_samples(OceandRequest *request)
{
    const Question *question = &request->question;
    return request->reply.size ==
           question->count * floats_per_point(question->fields) * sizeof(float);
}

static OceandRequest *sample(OceandClient *client, double t, const void *points, size_t count,
                             size_t dims, uint32_t fields)
{
    if (!isfinite(t))
        return request_refuse("t", NOT_A_TIME);
    if (!fields || fields >> COUNT_OF(sample_fields))
        return request_refuse("fields", "must be an OR of OCEAND_HEIGHT, OCEAND_NORMAL and so on");
    Question question = ask_sea(client, "sample", count, read_samples);
    question.binary = true;
    question.fields = fields;
    buffer_print(&question.path, "dims=%zu", dims);
    const char *before = "&fields=";
    for (size_t bit = 0; bit < COUNT_OF(sample_fields); bit++) {
        if (fields >> bit & 1) {
            buffer_print(&question.path, "%s%s", before, sample_fields[bit].name);
            before = ",";
        }
    }
    if (t != OCEAND_NOW) {
        char digits[DECIMAL_ROOM];
        const int length = (int)(decimal_write_double(digits, t) - digits);
        buffer_print(&question.path, "&t=%.*s", length, digits);
    }
    if (count)
        buffer_add(&question.body, points, count * dims * sizeof(double));
    return request_start(client, question);
}

OceandRequest *oceand_sample(OceandClient *client, double t, const double *pairs, size_t count,
                             uint32_t fields)
{
    return sample(client, t, pairs, count, 2, fields);
}

OceandRequest *oceand_sample_3d(OceandClient *client, double t, const OceandVector *points,
                                size_t count, uint32_t fields)
{
    return sample(client, t, points, count, 3, fields);
}

const float *oceand_field(OceandRequest *request, uint32_t field)
{
    if (!request_answered(request, read_samples) || (field & (field - 1)) ||
        !(request->question.fields & field))
        return NULL;
    const size_t earlier = floats_per_point(request->question.fields & (field - 1));
    return (const float *)(const void *)request->reply.body + earlier * request->reply.count;
}

/* Buoyancy */

/* Writes every shape that is set, and leaves it to the server to insist on one. */
static void put_shape(Buffer *out, const OceandBody *body)
{
    json_open_object(out, "shape");
    if (body->radius != 0) {
        json_open_object(out, "sphere");
        json_put_double(out, "radius", body->radius);
        json_close_object(out);
    }
    if (!is_zero(body->box)) {
        json_open_object(out, "box");
        put_vector(out, "size", &body->box);
        json_close_object(out);
    }
    if (body->hull)
        json_put_string(out, "hull", body->hull);
    json_close_object(out);
}

static void put_body(Buffer *out, const OceandBody *body)
{
    json_open_object(out, NULL);
    put_shape(out, body);
    put_vector(out, "position", &body->position);
    const OceandRotation q = body->rotation;
    if (q.x != 0 || q.y != 0 || q.z != 0 || q.w != 0)
        json_put_doubles(out, "rotation", (double[]){q.x, q.y, q.z, q.w}, 4);
    put_vector_unless_zero(out, "center_of_mass", body->center_of_mass);
    put_vector_unless_zero(out, "velocity", body->velocity);
    put_vector_unless_zero(out, "angular_velocity", body->angular_velocity);
    if (body->drag.linear || body->drag.quadratic || body->drag.angular) {
        json_open_object(out, "drag");
        put_vector(out, "linear", body->drag.linear);
        put_vector(out, "quadratic", body->drag.quadratic);
        put_vector(out, "angular", body->drag.angular);
        json_close_object(out);
    }
    json_close_object(out);
}

static void read_body(const cJSON *item, Slot *slot)
{
    const cJSON *plane = member(item, "plane");
    slot->forces = (OceandForces){
        .error = read_error(item, &slot->error) ? &slot->error : NULL,
        .force = vector_of(member(item, "force")),
        .torque = vector_of(member(item, "torque")),
        .buoyancy = vector_of(member(item, "buoyancy")),
        .drag = vector_of(member(item, "drag")),
        .volume = number_of(member(item, "volume")),
        .center = vector_of(member(item, "center")),
        .waterplane_area = number_of(member(item, "waterplane_area")),
        .plane_point = vector_of(member(plane, "point")),
        .plane_normal = vector_of(member(plane, "normal")),
        .plane_velocity = vector_of(member(plane, "velocity")),
    };
}

static bool read_bodies(OceandRequest *request)
{
    return read_slots(request, "bodies", read_body);
}

static OceandRequest *abandon(Question *question, const char *field)
{
    question_free(question);
    return request_refuse(field, NEWER_HEADER);
}

OceandRequest *oceand_buoyancy_sized(OceandClient *client, double t, const OceandBody *bodies,
                                     size_t count, size_t size)
{
    if (!isfinite(t))
        return request_refuse("t", NOT_A_TIME);
    Question question = ask_sea(client, "buoyancy", count, read_bodies);
    Buffer *out = &question.body;
    json_open_object(out, NULL);
    put_time(out, t);
    put_unless_zero(out, "density", client->options.density);
    json_open_list(out, "bodies");
    for (size_t i = 0; i < count; i++) {
        OceandBody body;
        if (!copy_sized(&body, sizeof body, (const char *)bodies + i * size, size))
            return abandon(&question, "bodies");
        put_body(out, &body);
    }
    json_close_list(out);
    json_close_object(out);
    return request_start(client, question);
}

const OceandForces *oceand_forces(OceandRequest *request, size_t index)
{
    const Slot *slot = slot_at(request, read_bodies, index);
    return slot ? &slot->forces : NULL;
}

/* Raycasts */

static void read_hit(const cJSON *item, Slot *slot)
{
    const char *surface = cJSON_GetStringValue(member(item, "surface"));
    slot->hit = (OceandHit){
        .error = read_error(item, &slot->error) ? &slot->error : NULL,
        .surface = !surface                       ? OCEAND_HIT_NOTHING
                   : strcmp(surface, "land") == 0 ? OCEAND_HIT_LAND
                                                  : OCEAND_HIT_WATER,
        .from_below = cJSON_IsTrue(member(item, "from_below")),
        .distance = number_of(member(item, "distance")),
        .point = vector_of(member(item, "point")),
        .normal = vector_of(member(item, "normal")),
    };
}

static bool read_hits(OceandRequest *request)
{
    return read_slots(request, "hits", read_hit);
}

OceandRequest *oceand_raycast_sized(OceandClient *client, double t, const OceandRay *rays,
                                    size_t count, size_t size)
{
    if (!isfinite(t))
        return request_refuse("t", NOT_A_TIME);
    Question question = ask_sea(client, "raycast", count, read_hits);
    Buffer *out = &question.body;
    json_open_object(out, NULL);
    put_time(out, t);
    json_open_list(out, "rays");
    for (size_t i = 0; i < count; i++) {
        OceandRay ray;
        if (!copy_sized(&ray, sizeof ray, (const char *)rays + i * size, size))
            return abandon(&question, "rays");
        json_open_object(out, NULL);
        put_vector(out, "origin", &ray.origin);
        put_vector(out, "direction", &ray.direction);
        put_unless_zero(out, "max_distance", ray.max_distance);
        put_unless_zero(out, "t", ray.t);
        json_close_object(out);
    }
    json_close_list(out);
    json_close_object(out);
    return request_start(client, question);
}

const OceandHit *oceand_hit(OceandRequest *request, size_t index)
{
    const Slot *slot = slot_at(request, read_hits, index);
    return slot ? &slot->hit : NULL;
}
