/* Field tables. One table describes a struct's keys: name, type, range, default and a line of help.
 * Reading, writing, checking, the JSON Schema, the reference page and the viewer's inspector all
 * come from it. */
#pragma once

#include "base/files.h"
#include "base/text.h"
#include "content/values.h"

typedef enum squall_field_type {
    SQUALL_FIELD_BOOL,     /* bool */
    SQUALL_FIELD_INT,      /* int */
    SQUALL_FIELD_FLOAT,    /* float */
    SQUALL_FIELD_DOUBLE,   /* double */
    SQUALL_FIELD_TEXT,     /* const char *, NULL when absent */
    SQUALL_FIELD_CHOICE,   /* an enum, by the names in `choices` */
    SQUALL_FIELD_PAIR,     /* float[2]; one number stands for both */
    SQUALL_FIELD_VEC3,     /* squall_vec3; with `uniform`, one number stands for all three */
    SQUALL_FIELD_POINT,    /* squall_point */
    SQUALL_FIELD_COLOR,    /* squall_color: typed as sRGB, kept linear */
    SQUALL_FIELD_TIME,     /* int, seconds since midnight */
    SQUALL_FIELD_DATE,     /* squall_day */
    SQUALL_FIELD_RANGE,    /* squall_range */
    SQUALL_FIELD_RAMP,     /* squall_ramp */
    SQUALL_FIELD_CURVE,    /* squall_curve */
    SQUALL_FIELD_GRADIENT, /* squall_gradient */
    SQUALL_FIELD_ASSET,    /* squall_asset, a media file of `kind` */
    SQUALL_FIELD_LINK,     /* squall_link, a description of `kind`, named or written in place */
    SQUALL_FIELD_STRUCT,   /* the struct that `table` describes */
    SQUALL_FIELD_LIST,     /* SQUALL_LIST_OF that struct; a lone item needs no brackets */
    SQUALL_FIELD_MAP,      /* the same, typed as `key: item`; the key goes to the table's first field */
} squall_field_type;

typedef struct squall_table squall_table;

typedef struct squall_field {
    const char *name;
    size_t offset;
    const char *help;
    const char *initial; /* The default, as YAML; without one, zeros. */
    double min, max;     /* Of each number, or of a list's length. Equal: no limit but the general one. */
    size_t given;        /* GIVEN(): a bool that says whether the author wrote this key. */
    size_t added; /* ADDED(): a size_t that counts the items at a LIST's end which the file does not list. */
    const char *const *choices;    /* Ends with NULL. */
    const char *default_unless[2]; /* Keys whose presence takes this one's default away. */
    const squall_table *table;
    squall_field_type type;
    squall_file_kind kind;
    bool required;
    bool uniform;
    bool hourly;   /* The keys of a CURVE, GRADIENT or MAP are times of day. A curve keeps them as shares of a
                      day. */
    bool from_key; /* In a MAP's item: when absent it takes the item's key, unless that is among `choices`. */
} squall_field;

struct squall_table {
    const char *name; /* What one is called in messages and the reference: "sun", "catch plane". */
    size_t size;
    const squall_field *fields;
    size_t field_count;
    const char *shorthand; /* The key that gets a value which is not a map: `layers: [rain]`. */
    bool may_be_none;      /* `none` is allowed, and clears the GIVEN() flag of the field that holds it. */
    size_t node;           /* NODE(): a `const squall_node *` that is set to where the struct was read. */
    /* Runs once the fields are read without error: checks that span fields, and derived values.
     * For a struct that the author left out it runs on the defaults, and `node` is its parent's. */
    void (*finish)(void *value, const squall_node *node, squall_problems *problems);
};

/* FIELD(FLOAT, squall_fog, far, .initial = "600", .min = 1, .max = 1e5, .help = "...") */
#define FIELD(type_name, owner, member, ...)                                                              \
    {                                                                                                     \
        .name = #member, .type = SQUALL_FIELD_##type_name, .offset = offsetof(owner, member), __VA_ARGS__ \
    }
#define GIVEN(owner, member) .given = (offsetof(owner, member) + 1)
#define ADDED(owner, member) .added = (offsetof(owner, member) + 1)
#define NODE(owner) .node = (offsetof(owner, node) + 1)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define TABLE(title, owner, list) \
    .name = (title), .size = sizeof(owner), .fields = (list), .field_count = SQUALL_COUNT(list)

/* The field that a key means, in any letter case and either spelling of colour; or NULL. */
const squall_field *squall_table_find(const squall_table *table, const char *key);
