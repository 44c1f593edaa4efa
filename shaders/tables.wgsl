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
    // Its dot product with (x, y, 1) divides the position.
    depth: vec3f,
    filter_index: u32,
}

struct DrawConstants {
    projection: mat4x4f,
    texel_size: vec2f,
    options: u32,
    distance_range: f32,
    // How far filtering reaches, in texture coordinates.
    half_texel: vec2f,
    // The value of white on an HDR target, and otherwise 1.
    white: f32,
#ifdef CUSTOM
    first_parameters: vec4f,
    second_parameters: vec4f,
#endif
}

// The bits of `draw.options`, as in constants.rs.
// The shader multiplies the colour by alpha, for a blend mode such as multiply or screen.
const OPTION_PREMULTIPLY = 1u;
// The texture and the blend mode are premultiplied, so a fade must scale the colour as well as alpha.
const OPTION_FADE_COLOR = 2u;
// The texels were premultiplied on upload, for correct filtering: `Weighting::Premultiplied`.
const OPTION_TEXELS_PREMULTIPLIED = 4u;

// Options that are fixed in a pipeline, so that a driver drops the branch that is not taken.
const FIXED_LINEAR = 1u;
const FIXED_HDR10 = 2u;
// The shader weights texels by their alpha as it filters them: `Weighting::InShader`.
const FIXED_WEIGHT_TEXELS = 4u;

// naga writes no specialisation constants, so `archive.rs` finds this value and replaces it.
var<private> fixed_options: u32 = 0x46495845u;

// As in source.rs. Sources 0 to 3 are the four channels. Each _CHANNELS constant is the first of four
// such sources.
const SOURCE_COLOR = 4u;
const SOURCE_SOLID = 5u;
const SOURCE_NGUI_CHANNEL = 6u;
const SOURCE_ICON = 7u;
const SOURCE_DISTANCE_CHANNELS = 8u;
const SOURCE_ENCODED_GLYPH_CHANNELS = 12u;
const SOURCE_ENCODED_OUTLINE_CHANNELS = 16u;
const SOURCE_MULTI_DISTANCE = 20u;
const SOURCE_OUTLINE = 21u;

var<immediate> draw: DrawConstants;
@group(0) @binding(0) var order: texture_2d<u32>;
@group(0) @binding(1) var records: texture_2d<u32>;
@group(0) @binding(2) var states: texture_2d<u32>;
@group(0) @binding(3) var clips: texture_2d<u32>;
@group(0) @binding(4) var filters: texture_2d<u32>;

fn has_option(option: u32) -> bool {
    return (draw.options & option) != 0u;
}

fn is_fixed(option: u32) -> bool {
    return (fixed_options & option) != 0u;
}

// A table's bytes lie row after row, and its width is a power of two. No index leaves the table.
fn table_place(size: vec2u, index: u32) -> vec2i {
    return vec2i(vec2(index & (size.x - 1u), min(index >> firstTrailingBit(size.x), size.y - 1u)));
}

// Each table has its own function, since loading from a parameter crashes Mali's compiler.
fn order_texel(index: u32) -> vec4u {
    return textureLoad(order, table_place(textureDimensions(order), index), 0);
}

fn record_texel(index: u32) -> vec4u {
    return textureLoad(records, table_place(textureDimensions(records), index), 0);
}

fn state_texel(index: u32) -> vec4u {
    return textureLoad(states, table_place(textureDimensions(states), index), 0);
}

fn clip_texel(index: u32) -> vec4u {
    return textureLoad(clips, table_place(textureDimensions(clips), index), 0);
}

fn filter_texel(index: u32) -> vec4u {
    return textureLoad(filters, table_place(textureDimensions(filters), index), 0);
}

fn load_record(index: u32) -> Record {
    let rest = record_texel(2u * index + 1u);
    return Record(bitcast<vec4f>(record_texel(2u * index)), rest.xy, rest.z, rest.w);
}

fn load_state(index: u32) -> State {
    let axes = bitcast<vec4f>(state_texel(3u * index));
    let second = state_texel(3u * index + 1u);
    let third = state_texel(3u * index + 2u);
    let origin = bitcast<vec2f>(second.xy);
    return State(axes, origin, bitcast<f32>(second.z), second.w, bitcast<vec3f>(third.xyz), third.w);
}

fn clip_row(index: u32, row: u32) -> vec4f {
    return bitcast<vec4f>(clip_texel(5u * index + row));
}

// The next clip of the chain, and this one's kind.
fn clip_link(index: u32) -> vec2u {
    return clip_texel(5u * index + 4u).xy;
}

fn filter_row(index: u32, row: u32) -> vec4f {
    return bitcast<vec4f>(filter_texel(5u * index + row));
}

struct Corner {
    // In UI units, once divided by the depth, which is 1 unless the quad is tilted.
    position: vec2f,
    depth: f32,
    // Moves a quad of a layer to that layer's region of its target. Outside layers the order table has
    // one channel, so this reads as 0.
    offset: vec2f,
    uv: vec2f,
    q: f32,
    // In texels: left, top, right and bottom of what may be read.
    limits: vec4f,
    color: vec4f,
    page: u32,
    source: u32,
    state: State,
}

// Each word holds two texture coordinates of 14 bits, with two flags above each; see limits.rs.
const TEXEL_BITS = 0x3fffu;
const IS_LIMIT = 0x4000u;
const TRANSPOSED = 0x80000000u;
const NO_LIMITS = vec4(-1e9, -1e9, 1e9, 1e9);

fn halves(words: vec2u) -> vec4u {
    return words.xxyy >> vec4(0u, 16u, 0u, 16u);
}

// The texels that a quad may sample. An upright quad is limited by its own texture coordinates, and
// any other quad stores its limits in its first two records.
fn texel_limits(first: u32, own_record: bool, words: vec2u) -> vec4f {
    var flags = halves(words);
    let texels = flags & vec4(TEXEL_BITS);
    var sides = vec4(min(texels.xy, texels.zw), max(texels.xy, texels.zw));
    if own_record {
        flags = halves(vec2(load_record(first).words.y, load_record(first + 1u).words.y));
        sides = flags & vec4(TEXEL_BITS);
    }
    return select(vec4f(sides), NO_LIMITS, (flags & vec4(IS_LIMIT)) == vec4(0u));
}

fn fetch_corner(vertex_index: u32) -> Corner {
    let slot = order_texel(vertex_index >> 2u);
    let entry = slot.x;
    let corner = vertex_index & 3u;
    let own_record = entry >= 0x80000000u;
    let first = entry & 0x3fffffffu;
    // The top two bits of the entry give the quad's form, and choose a byte of this constant. The byte
    // has two bits for each corner: the offset of that corner's record. From the lowest byte, the forms
    // are an upright quad in one record, an unused form, a record for each corner, and a quad of a strip.
    let record = load_record(first + ((0x78e40000u >> (8u * (entry >> 30u) + 2u * corner)) & 3u));

    // An upright quad stores two corners; the four run clockwise from the top left.
    let far_side = vec2(corner == 1u || corner == 2u, corner >= 2u);
    let far_texel = select(far_side, far_side.yx, record.words.x >= TRANSPOSED);
    let texels = vec4f(halves(record.words) & vec4(TEXEL_BITS));
    let rect_position = select(record.floats.xy, record.floats.zw, far_side);
    let rect_texel = select(texels.xy, texels.zw, far_texel);
    let local = select(rect_position, record.floats.xy, own_record);

    var out: Corner;
    out.state = load_state(record.attributes & 0x7ffffu);
    out.position = out.state.axes.xy * local.x + out.state.axes.zw * local.y + out.state.origin;
    out.depth = dot(out.state.depth, vec3(local, 1.0));
    out.offset = bitcast<vec2f>(slot.yz);
    out.uv = select(rect_texel, record.floats.zw, own_record) * draw.texel_size;
    out.q = select(1.0, bitcast<f32>(record.words.x), own_record);
    out.limits = texel_limits(first, own_record, record.words);
    // Not `unpack4x8unorm`, which Arm's drivers get wrong.
    out.color = vec4f((vec4(record.color) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu)) / 255.0;
    out.page = (record.attributes >> 19u) & 0xffu;
    out.source = record.attributes >> 27u;
    return out;
}
