// The draw list's tables, and the quad corner that a vertex index names.
// The layouts are those of `quadrille-draw`'s record.rs, clip.rs and color_matrix.rs.

struct Record {
    floats: vec4f,
    words: vec2u,
    color: u32,
    attributes: u32,
}

struct State {
    axes: vec4f,
    origin: vec2f,
    alpha: f32,
    clip: u32,
    filter_index: u32,
}

// Clips and filters are both five rows, so they share one binding. That keeps the vertex stage
// within the four storage buffers that every device allows.
struct Effect {
    rows: array<vec4u, 5>,
}

struct DrawConstants {
    projection: mat4x4f,
    texel_size: vec2f,
    first_filter: u32,
    options: u32,
    distance_range: f32,
}

const OPTION_LINEAR = 1u;
const OPTION_PREMULTIPLY = 2u;

// As in source.rs. Sources 0 to 3 are the channels, and each _CHANNELS constant begins such a four.
const SOURCE_COLOR = 4u;
const SOURCE_SOLID = 5u;
const SOURCE_NGUI_CHANNEL = 6u;
const SOURCE_ICON = 7u;
const SOURCE_DISTANCE_CHANNELS = 8u;
const SOURCE_ENCODED_GLYPH_CHANNELS = 12u;
const SOURCE_ENCODED_OUTLINE_CHANNELS = 16u;
const SOURCE_MEDIAN_DISTANCE = 20u;
const SOURCE_OUTLINE = 21u;

var<immediate> draw: DrawConstants;
@group(0) @binding(0) var<storage, read> order: array<u32>;
@group(0) @binding(1) var<storage, read> records: array<Record>;
@group(0) @binding(2) var<storage, read> states: array<State>;
@group(0) @binding(3) var<storage, read> effects: array<Effect>;

fn has_option(option: u32) -> bool {
    return (draw.options & option) != 0u;
}

fn effect_row(index: u32, row: u32) -> vec4f {
    return bitcast<vec4f>(effects[index].rows[row]);
}

struct Corner {
    // In UI units.
    position: vec2f,
    uv: vec2f,
    q: f32,
    color: vec4f,
    page: u32,
    source: u32,
    state: State,
}

fn fetch_corner(vertex_index: u32) -> Corner {
    let entry = order[vertex_index >> 2u];
    let corner = vertex_index & 3u;
    let own_record = entry >= 0x80000000u;
    let record = records[(entry & 0x7fffffffu) + select(0u, corner, own_record)];

    // An upright quad stores two corners; the four run clockwise from the top left.
    let far_side = vec2(corner == 1u || corner == 2u, corner >= 2u);
    let near_texel = vec2(record.words.x & 0xffffu, record.words.x >> 16u);
    let far_texel = vec2(record.words.y & 0xffffu, record.words.y >> 16u);
    let rect_position = select(record.floats.xy, record.floats.zw, far_side);
    let rect_texel = vec2f(select(near_texel, far_texel, far_side));
    let local = select(rect_position, record.floats.xy, own_record);

    var out: Corner;
    out.state = states[record.attributes & 0x7ffffu];
    out.position = out.state.axes.xy * local.x + out.state.axes.zw * local.y + out.state.origin;
    out.uv = select(rect_texel, record.floats.zw, own_record) * draw.texel_size;
    out.q = select(1.0, bitcast<f32>(record.words.x), own_record);
    out.color = unpack4x8unorm(record.color);
    out.page = (record.attributes >> 19u) & 0xffu;
    out.source = record.attributes >> 27u;
    return out;
}
