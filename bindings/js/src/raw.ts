// Generated from the C headers by scripts/bindings. Do not edit.

/** @internal */
export interface Core {
    grz_message(status_: number): number;
    grz_version(): number;
    grz_kernel(): number;
    grz_to_fixed(pixels_: number): number;
    grz_to_pixels(fixed_: number): number;
    grz_angle(dx_: number, dy_: number): number;
    grz_column_at(out_: number, first_: number, stride_: number, type_: number): number;
    grz_column_same(out_: number, value_: number): number;
    grz_point(out_: number, x_: number, y_: number): number;
    grz_box(out_: number, x_: number, y_: number, width_: number, height_: number): number;
    grz_circle(out_: number, x_: number, y_: number, radius_: number): number;
    grz_capsule(out_: number, x1_: number, y1_: number, x2_: number, y2_: number, radius_: number): number;
    grz_polygon(out_: number, corners_: number, count_: number): number;
    grz_turned_box(out_: number, x_: number, y_: number, width_: number, height_: number, degrees_: number): number;
    grz_ellipse(out_: number, x_: number, y_: number, radius_x_: number, radius_y_: number, degrees_: number): number;
    grz_place(out_: number, hitbox_: number, pose_: number): number;
    grz_shift(shape_: number, dx_: number, dy_: number): number;
    grz_polyline_follow(path_: number, distance_: number, point_: number): number;
    grz_shape_check(shape_: number): number;
    grz_shape_table_bytes(count_: number): number;
    grz_shape_table_make(out_: number, shapes_: number, count_: number, memory_: number, bytes_: number): number;
    grz_batch_hits(batch_: number, shape_: number, query_: number, hits_: number, capacity_: number): number;
    grz_batch_sweep(batch_: number, shape_: number, dx_: number, dy_: number, query_: number, hits_: number, capacity_: number): number;
    grz_batch_item(out_: number, batch_: number, index_: number): number;
    grz_batch_check(batch_: number, index_: number): number;
    grz_sweep(mover_: number, dx_: number, dy_: number, obstacle_: number, options_: number, result_: number): number;
    grz_sweep_all(mover_: number, dx_: number, dy_: number, obstacles_: number, count_: number, options_: number, impacts_: number, capacity_: number): number;
    grz_swing_all(mover_: number, swing_: number, obstacles_: number, count_: number, impacts_: number, capacity_: number): number;
    grz_ray(x_: number, y_: number, dx_: number, dy_: number, obstacles_: number, count_: number, result_: number): number;
    grz_ray_all(x_: number, y_: number, dx_: number, dy_: number, obstacles_: number, count_: number, impacts_: number, capacity_: number): number;
    grz_grid_bytes(count_: number, options_: number): number;
    grz_grid_build(out_: number, batch_: number, options_: number, memory_: number, bytes_: number): number;
    grz_grid_hits(grid_: number, shape_: number, query_: number, hits_: number, capacity_: number): number;
    grz_grid_nearest(grid_: number, shape_: number, max_distance_: number, query_: number, neighbours_: number, k_: number): number;
    grz_grid_sweep(grid_: number, mover_: number, dx_: number, dy_: number, query_: number, impacts_: number, capacity_: number): number;
    grz_grid_ray(grid_: number, x_: number, y_: number, dx_: number, dy_: number, query_: number, impacts_: number, capacity_: number): number;
    grz_grid_against(grid_: number, others_: number, query_: number, pairs_: number, capacity_: number): number;
    grz_grid_pairs(grid_: number, query_: number, pairs_: number, capacity_: number): number;
    grz_separate_bytes(count_: number): number;
    grz_separate(crowd_: number, options_: number, memory_: number, bytes_: number): number;
    grz_decompose(corners_: number, count_: number, options_: number, pieces_: number, capacity_: number): number;
    grz_laser_test(laser_: number, shape_: number, graze_: number, touch_: number): number;
    grz_laser_measure(laser_: number, shape_: number, contact_: number): number;
    grz_laser_sweep(laser_: number, mover_: number, dx_: number, dy_: number, options_: number, result_: number): number;
    grz_tilemap_check(map_: number): number;
    grz_tilemap_at(map_: number, x_: number, y_: number, cell_: number): number;
    grz_tilemap_overlap(map_: number, shape_: number): number;
    grz_tilemap_cells(map_: number, shape_: number, cells_: number, capacity_: number): number;
    grz_tilemap_hits(map_: number, batch_: number, query_: number, hits_: number, capacity_: number): number;
    grz_tilemap_sweep(map_: number, mover_: number, dx_: number, dy_: number, options_: number, result_: number, cell_: number): number;
    grz_tilemap_ray(map_: number, x_: number, y_: number, dx_: number, dy_: number, result_: number, cell_: number): number;
    grz_move(body_: number, dx_: number, dy_: number, map_: number, options_: number, moved_: number): number;
    grz_step(body_: number, dx_: number, dy_: number, map_: number, moved_: number): number;
    grz_probe(body_: number, side_: number, map_: number, options_: number, touch_: number): number;
    grz_move_batch(bodies_: number, map_: number, options_: number, outcomes_: number): number;
    grz_sector_hits(sector_: number, shapes_: number, count_: number, indices_: number, capacity_: number): number;
    grz_sector_batch_hits(sector_: number, batch_: number, query_: number, hits_: number, capacity_: number): number;
    grz_move_and_slide(body_: number, dx_: number, dy_: number, obstacles_: number, count_: number, options_: number, slid_: number): number;
    grz_move_and_slide_batch(bodies_: number, obstacles_: number, count_: number, options_: number, outcomes_: number): number;
    grz_push_out(body_: number, obstacles_: number, count_: number, max_push_: number, slid_: number): number;
    grz_mask_normal(mask_: number, x_: number, y_: number, normal_: number): number;
    grz_property_find(group_: number, name_: number): number;
    grz_property_number(group_: number, name_: number, fallback_: number): number;
    grz_level_object(level_: number, name_: number): number;
    grz_level_object_by_id(level_: number, id_: number): number;
    grz_mask_bytes(width_: number, height_: number): number;
    grz_mask_blank(out_: number, width_: number, height_: number, memory_: number, bytes_: number): number;
    grz_mask_from_pixels(out_: number, pixels_: number, memory_: number, bytes_: number): number;
    grz_mask_shape(out_: number, mask_: number, x_: number, y_: number): number;
    grz_mask_get(mask_: number, x_: number, y_: number): number;
    grz_mask_set(mask_: number, x_: number, y_: number, solid_: number): number;
    grz_mask_paint(mask_: number, brush_: number, solid_: number): number;
    grz_mask_count(mask_: number): number;
    grz_mask_bounds(mask_: number, bounds_: number): number;
    grz_mask_transform_bytes(source_: number, transform_: number): number;
    grz_mask_transform(out_: number, source_: number, transform_: number, memory_: number, bytes_: number): number;
    grz_mask_turns_bytes(source_: number, transform_: number, count_: number): number;
    grz_mask_turns_make(out_: number, source_: number, transform_: number, count_: number, memory_: number, bytes_: number): number;
    grz_mask_turns_place(out_: number, turns_: number, x_: number, y_: number, degrees_: number): number;
    grz_frame_pose(out_: number, frame_: number, x_: number, y_: number): number;
    grz_frame_hitbox(frame_: number, name_: number): number;
    grz_frame_hits(frame_: number, pose_: number, shape_: number, indices_: number, capacity_: number): number;
    grz_frame_pairs(a_: number, pose_a_: number, name_a_: number, b_: number, pose_b_: number, name_b_: number, pairs_: number, capacity_: number): number;
    grz_frame_batch_hits(frame_: number, pose_: number, name_: number, batch_: number, query_: number, hits_: number, capacity_: number): number;
    grz_sprite_tag(sprite_: number, name_: number): number;
    grz_world_bytes(options_: number): number;
    grz_world_create_in(out_: number, options_: number, memory_: number, bytes_: number): number;
    grz_world_destroy(world_: number): void;
    grz_world_set_map(world_: number, map_: number, layers_: number): number;
    grz_world_add(world_: number, hitbox_: number, x_: number, y_: number, options_: number, body_: number): number;
    grz_world_add_objects(world_: number, level_: number, name_: number, options_: number, bodies_: number, capacity_: number): number;
    grz_world_remove(world_: number, body_: bigint): number;
    grz_world_move_to(world_: number, body_: bigint, x_: number, y_: number): number;
    grz_world_move_many(world_: number, bodies_: number, positions_: number, count_: number): number;
    grz_world_move_by(world_: number, body_: bigint, dx_: number, dy_: number): number;
    grz_world_teleport(world_: number, body_: bigint, x_: number, y_: number): number;
    grz_world_rotate_to(world_: number, body_: bigint, degrees_: number): number;
    grz_world_move_and_slide(world_: number, body_: bigint, dx_: number, dy_: number, options_: number, slid_: number): number;
    grz_world_separate(world_: number, options_: number): number;
    grz_world_slide(world_: number, body_: bigint, dx_: number, dy_: number, options_: number, moved_: number): number;
    grz_world_set_shape(world_: number, body_: bigint, hitbox_: number): number;
    grz_world_set_parts(world_: number, body_: bigint, parts_: number, count_: number, options_: number): number;
    grz_world_set_options(world_: number, body_: bigint, options_: number): number;
    grz_world_has(world_: number, body_: bigint): number;
    grz_world_get(world_: number, body_: bigint, info_: number): number;
    grz_world_shapes(world_: number, body_: bigint, shapes_: number, capacity_: number): number;
    grz_world_bodies(world_: number, bodies_: number, capacity_: number): number;
    grz_body_index(body_: bigint): number;
    grz_world_body(world_: number, index_: number): bigint;
    grz_world_step(world_: number): number;
    grz_world_events(world_: number, events_: number, capacity_: number): number;
    grz_world_contact(world_: number, event_: number): number;
    grz_world_overlap(world_: number, shape_: number, query_: number, bodies_: number, capacity_: number): number;
    grz_world_sweep(world_: number, shape_: number, dx_: number, dy_: number, query_: number, hits_: number, capacity_: number): number;
    grz_world_ray(world_: number, x_: number, y_: number, dx_: number, dy_: number, query_: number, hits_: number, capacity_: number): number;
    grz_world_nearest(world_: number, shape_: number, max_distance_: number, query_: number, neighbours_: number, k_: number): number;
    grz_world_set_masks(world_: number, masks_: number, count_: number): number;
    grz_snapshot_bytes(bodies_: number, pairs_: number): number;
    grz_world_snapshot_bytes(world_: number): number;
    grz_world_snapshot(world_: number, memory_: number, bytes_: number): number;
    grz_world_restore(world_: number, snapshot_: number, bytes_: number): number;
    grz_world_hash(world_: number): bigint;
    grz_draw_line(canvas_: number, x1_: number, y1_: number, x2_: number, y2_: number, color_: number): void;
    grz_draw_shape(canvas_: number, shape_: number, color_: number): void;
    grz_draw_laser(canvas_: number, laser_: number, color_: number): void;
    grz_draw_sector(canvas_: number, sector_: number, color_: number): void;
    grz_draw_batch(canvas_: number, batch_: number, color_: number): void;
    grz_draw_grid(canvas_: number, grid_: number, color_: number): void;
    grz_draw_tilemap(canvas_: number, map_: number, color_: number): void;
    grz_draw_touches(canvas_: number, touches_: number, count_: number, color_: number): void;
    grz_draw_obstacles(canvas_: number, obstacles_: number, count_: number, color_: number): void;
    grz_draw_world(canvas_: number, world_: number, color_: number, touch_color_: number): void;
    grz_direction_ptr(degrees_: number, direction_: number): number;
    grz_position_ptr(shape_: number, position_: number): number;
    grz_bounds_ptr(shape_: number, bounds_: number): number;
    grz_bounce_ptr(vx_: number, vy_: number, normal_: number, bounciness_: number, velocity_: number): number;
    grz_world_event_ptr(world_: number, index_: number, event_: number): number;
    grz_draw_contact_ptr(canvas_: number, point_: number, normal_: number, color_: number): number;
    grz_world_position_ptr(world_: number, body_: bigint, position_: number): number;
    grz_world_create_ptr(out_: number, options_: number, allocator_: number): number;
    grz_overlap(a_: number, b_: number): number;
    grz_within(a_: number, b_: number, distance_: number): number;
    grz_shared_pixels(mask_: number, other_: number, shared_: number): number;
    grz_measure(a_: number, b_: number, contact_: number): number;
    grz_sweep_shots(shots_: number, grid_: number, map_: number, query_: number, hits_: number, capacity_: number): number;
}

/** @internal */
export const enum GRZ { MAX_POSITION = 1048576, MAX_EXTENT = 16384, MAX_RADIUS = 8192, OK = 0,
    ERROR_NULL = -1, ERROR_NAN = -2, ERROR_POSITION = -3, ERROR_NEGATIVE = -4, ERROR_EXTENT = -5,
    ERROR_MOVE = -6, ERROR_ANGLE = -7, ERROR_OPTION = -8, ERROR_MEMORY = -9, ERROR_SHAPE = -10,
    ERROR_CONCAVE = -11, ERROR_DEGENERATE = -12, ERROR_CORNERS = -13, ERROR_NEEDS_CONVEX = -14,
    ERROR_TURNED_MASK = -15, ERROR_READ_ONLY = -16, ERROR_COLUMN = -17, ERROR_MAP_SIZE = -18,
    ERROR_TILE_SIZE = -19, ERROR_TILE = -20, ERROR_CHUNKS = -21, ERROR_STALE = -22,
    ERROR_SNAPSHOT = -23, ERROR_FILE = -24, ERROR_FORMAT = -25, ERROR_UNSUPPORTED = -26,
    ERROR_LIMIT = -27, ERROR_NAME = -28, ERROR_UNLISTED_MASK = -29, ERROR_OTHER_MAP = -30,
    ERROR_PARTS = -31, ERROR_SCALE = -32, ERROR_SWING = -33, ERROR_SHAPE_INDEX = -34,
    ERROR_EXTRAS = -35, ERROR_CROWD = -36, ONE = 256, TYPE_FLOAT = 0, TYPE_DOUBLE = 1,
    TYPE_INT8 = 2, TYPE_INT16 = 3, TYPE_INT32 = 4, MAX_CORNERS = 16, NOTHING = 0, POINT = 1,
    BOX = 2, CIRCLE = 3, CAPSULE = 4, POLYGON = 5, MASK = 6, FLOAT = 0, FIXED_24_8 = 1,
    FIXED_16_16 = 2, INTEGER = 3, CIRCLES = 0, BOXES = 1, SHAPES = 2, DEGREES = 0, RADIANS = 1,
    TURNS = 2, HIT = 0, GRAZE = 1, TILE_EMPTY = 0, TILE_SOLID = 1, TILE_ONE_WAY = 2,
    TILE_TRIGGER = 3, TILE_FLOOR = 4, TILE_CEILING = 5, LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8,
    STUCK = 16, CRUSHED = 32, REFUSED = 64, ON_FLOOR = 1, ON_WALL = 2, ON_CEILING = 4,
    PROPERTY_NULL = 0, PROPERTY_BOOL = 1, PROPERTY_INT = 2, PROPERTY_FLOAT = 3, PROPERTY_TEXT = 4,
    PROPERTY_COLOR = 5, PROPERTY_POINT = 6, PROPERTY_REFERENCE = 7, PROPERTY_GROUP = 8,
    PROPERTY_LIST = 9, PIXELS_RGBA = 0, PIXELS_INDEXED = 1, PLAY_FORWARD = 0, PLAY_REVERSE = 1,
    PLAY_PING_PONG = 2, PLAY_PING_PONG_REVERSE = 3, CLEAR_BY_ALPHA = 0, CLEAR_BY_KEY = 1,
    CLEAR_BY_INDEX = 2, MAX_BODIES = 1048576, MAX_PAIRS = 8388608, MAX_PARTS = 32, NO_EVENT = 0,
    ENTER = 1, STAY = 2, EXIT = 3 }
/** @internal */ export const enum grz_vec { x = 0, y = 8, SIZE = 16 }
/** @internal */ export const enum grz_rect { x = 0, y = 8, width = 16, height = 24, SIZE = 32 }
/** @internal */ export const enum grz_fixed_vec { x = 0, y = 4, SIZE = 8 }
/** @internal */ export const enum grz_allocator { allocate = 0, release = 4, user = 8, SIZE = 12 }
/** @internal */ export const enum grz_column { first = 0, stride = 4, size = 8, is_float = 10,
    is_integer = 11, same = 16, SIZE = 24 }
/** @internal */ export const enum grz_shape { kind = 0, count = 4, radius = 8, flip_x = 12,
    flip_y = 13, mask = 16, points = 20, SIZE = 148 }
/** @internal */ export const enum grz_polyline { points = 0, count = 4, closed = 8, SIZE = 12 }
/** @internal */ export const enum grz_pose { x = 0, y = 8, pivot = 16, angle = 32, flip_x = 40,
    flip_y = 41, size = 48, scale = 80, SIZE = 96 }
/** @internal */ export const enum grz_batch_extras { shapes = 0, shape_index = 8, scale_x = 32,
    scale_y = 56, graze = 80, SIZE = 136 }
/** @internal */ export const enum grz_batch { count = 0, kind = 4, format = 8, x = 16, y = 40,
    radius = 64, width = 88, height = 112, layers = 136, origin = 160, shape = 176, angle = 184,
    angle_unit = 208, previous_x = 216, previous_y = 240, velocity_x = 264, velocity_y = 288,
    extras = 340, SIZE = 344 }
/** @internal */ export const enum grz_stats { candidates = 0, SIZE = 40 }
/** @internal */ export const enum grz_query { graze = 0, layers = 8, slice = 12, slice_count = 16,
    stats = 20, item_graze = 52, SIZE = 56 }
/** @internal */ export const enum grz_hit { index = 0, kind = 4, SIZE = 8 }
/** @internal */ export const enum grz_timed_hit { index = 0, kind = 4, time = 8, SIZE = 16 }
/** @internal */ export const enum grz_sweep_options { ignore_leaving = 0, one_surface = 36,
    SIZE = 40 }
/** @internal */ export const enum grz_impact { hit = 0, index = 4, time = 8, normal = 16,
    point = 32, travel = 48, stop = 64, SIZE = 112 }
/** @internal */ export const enum grz_swing { pivot = 0, angle = 16, dx = 24, dy = 32, SIZE = 72 }
/** @internal */ export const enum grz_grid_options { cell_size = 0, SIZE = 40 }
/** @internal */ export const enum grz_pair { a = 0, b = 4, SIZE = 8 }
/** @internal */ export const enum grz_grid_query { layers = 0, ignore = 4, ignore_count = 8,
    ignore_leaving = 12, first_only = 13, stats = 16, SIZE = 56 }
/** @internal */ export const enum grz_neighbour { index = 0, distance = 8, SIZE = 48 }
/** @internal */ export const enum grz_separate_options { weight = 0, immovable = 24, layers = 48,
    softness = 56, as_moves = 64, SIZE = 104 }
/** @internal */ export const enum grz_decompose_options { trapezoids = 0, SIZE = 40 }
/** @internal */ export const enum grz_laser_point { x = 0, y = 8, radius = 16, SIZE = 24 }
/** @internal */ export const enum grz_laser { points = 0, count = 4, taper = 36, SIZE = 40 }
/** @internal */ export const enum grz_laser_touch { hit = 0, grazed = 1, index = 4, SIZE = 40 }
/** @internal */ export const enum grz_laser_contact { index = 0, distance = 8, normal = 16,
    point = 32, SIZE = 80 }
/** @internal */ export const enum grz_tile { kind = 0, left = 8, right = 16, shapes = 24,
    shape_count = 28, SIZE = 64 }
/** @internal */ export const enum grz_chunk { column = 0, row = 4, cells = 8, SIZE = 12 }
/** @internal */ export const enum grz_tilemap { cells = 0, cell_bytes = 4, columns = 8, rows = 12,
    tile_width = 16, tile_height = 24, origin = 32, tiles = 48, tile_count = 52, open = 56,
    chunks = 60, chunk_count = 64, chunk_columns = 68, chunk_rows = 72, SIZE = 112 }
/** @internal */ export const enum grz_cell { column = 0, row = 4, value = 8, kind = 12, SIZE = 16 }
/** @internal */ export const enum grz_solid { box = 0, by = 32, one_way = 48, SIZE = 88 }
/** @internal */ export const enum grz_touch { hit = 0, solid = 4, cell = 8, normal = 24,
    point = 40, SIZE = 88 }
/** @internal */ export const enum grz_move_options { drop_through = 0, stay_grounded = 1,
    nudge = 8, nudge_sides = 16, solids = 20, solid_count = 24, touches = 28, touch_capacity = 32,
    step_up = 64, SIZE = 72 }
/** @internal */ export const enum grz_moved { blocked = 0, stuck = 4, crushed = 5, touch_count = 8,
    SIZE = 48 }
/** @internal */ export const enum grz_sector { x = 0, y = 8, radius = 16, angle = 24, spread = 32,
    SIZE = 72 }
/** @internal */ export const enum grz_obstacle { shape = 0, polyline = 4, map = 8, pose = 12,
    previous = 16, one_way = 24, trigger = 40, SIZE = 80 }
/** @internal */ export const enum grz_slide_contact { obstacle = 0, trigger = 4, body = 8,
    cell = 16, normal = 32, point = 48, SIZE = 96 }
/** @internal */ export const enum grz_slide_options { up = 0, max_slope = 16, step_up = 24,
    snap_down = 32, drop_through = 40, max_push = 48, contacts = 56, contact_capacity = 60,
    SIZE = 96 }
/** @internal */ export const enum grz_slid { on_floor = 0, on_wall = 1, on_ceiling = 2, stuck = 3,
    crushed = 4, wedged = 5, contact_count = 8, travel = 16, carried = 32, velocity = 48,
    floor = 64, SIZE = 192 }
/** @internal */ export const enum grz_property { name = 0, type = 4, number = 8, text = 16,
    point = 24, members = 40, member_count = 44, is_numeral = 48, SIZE = 88 }
/** @internal */ export const enum grz_legend { id = 0, flip_x = 4, flip_y = 5, flip_diagonal = 6,
    name = 8, tileset = 12, index = 16, properties = 52, SIZE = 56 }
/** @internal */ export const enum grz_layer { name = 0, map = 8, filled = 120, bounds = 128,
    in_map = 160, properties = 196, SIZE = 200 }
/** @internal */ export const enum grz_object { name = 0, class_name = 4, layer = 8, position = 16,
    shapes = 32, shape_count = 36, kind = 40, in_map = 44, id = 68, polyline = 72, properties = 76,
    SIZE = 80 }
/** @internal */ export const enum grz_level { name = 0, map = 8, layers = 120, layer_count = 124,
    objects = 128, object_count = 132, legend = 136, position = 144, solid_rule = 184,
    properties = 188, SIZE = 192 }
/** @internal */ export const enum grz_levels { levels = 0, count = 4, SIZE = 40 }
/** @internal */ export const enum grz_mask { width = 0, height = 4, words = 8, writable = 12,
    SIZE = 16 }
/** @internal */ export const enum grz_pixels { data = 0, width = 4, height = 8, pitch = 12,
    format = 16, min_alpha = 20, use_key = 21, key = 24, clear_index = 28, SIZE = 64 }
/** @internal */ export const enum grz_transform { pivot = 0, flip_x = 16, flip_y = 17, scale = 24,
    angle = 40, SIZE = 80 }
/** @internal */ export const enum grz_mask_turns { shapes = 0, count = 4, SIZE = 8 }
/** @internal */ export const enum grz_hitbox { name = 0, shape = 4, properties = 180, SIZE = 184 }
/** @internal */ export const enum grz_frame { name = 0, mask = 4, rgba = 20, pivot = 24,
    milliseconds = 40, hitboxes = 44, hitbox_count = 48, SIZE = 88 }
/** @internal */ export const enum grz_tag { name = 0, first = 4, last = 8, playback = 12,
    repeat = 16, SIZE = 56 }
/** @internal */ export const enum grz_sheet { frame_width = 0, frame_height = 4, margin = 8,
    spacing = 12, clear = 16, key = 20, clear_index = 24, min_alpha = 25, hitbox_layers = 60,
    SIZE = 64 }
/** @internal */ export const enum grz_sprite { width = 0, height = 4, frames = 8, frame_count = 12,
    tags = 16, tag_count = 20, sheet = 24, SIZE = 120 }
/** @internal */ export const enum grz_hitbox_pair { a = 0, b = 4, point = 8, SIZE = 56 }
/** @internal */ export const enum grz_hitbox_hit { hitbox = 0, item = 4, kind = 8, SIZE = 48 }
/** @internal */ export const enum grz_world_options { bodies = 0, pairs = 4, omit_stay = 32,
    parts = 36, SIZE = 40 }
/** @internal */ export const enum grz_body_options { user = 0, layers = 8, layer_mask = 12,
    fast = 16, solid = 17, scenery = 52, disabled = 53, one_way = 54, SIZE = 56 }
/** @internal */ export const enum grz_part_layers { name = 0, layers = 4, layer_mask = 8,
    SIZE = 48 }
/** @internal */ export const enum grz_part_options { pose = 0, layers = 96, layer_count = 100,
    SIZE = 136 }
/** @internal */ export const enum grz_body_info { position = 0, shape = 16, options = 168,
    angle = 248, SIZE = 256 }
/** @internal */ export const enum grz_event { kind = 0, swept = 4, a = 8, b = 16, a_user = 24,
    b_user = 32, a_layers = 40, b_layers = 44, cell = 48, time = 64, point = 72, normal = 88,
    a_parts = 128, b_parts = 132, SIZE = 136 }
/** @internal */ export const enum grz_world_query { layers = 0, ignore = 8, ignore_leaving = 16,
    first_only = 52, one_surface = 53, blocking = 54, SIZE = 56 }
/** @internal */ export const enum grz_world_hit { body = 0, user = 8, cell = 16, impact = 32,
    parts = 172, SIZE = 176 }
/** @internal */ export const enum grz_world_neighbour { body = 0, user = 8, distance = 16,
    SIZE = 56 }
/** @internal */ export const enum grz_world_separate_options { layers = 0, immovable_layers = 4,
    softness = 8, weights = 16, moves = 20, count = 24, slide = 28, SIZE = 64 }
/** @internal */ export const enum grz_canvas { line = 0, user = 4, rgba = 8, width = 12,
    height = 16, pitch = 20, camera = 24, zoom = 40, SIZE = 80 }
/** @internal */ export const enum grz_shared { pixels = 0, at = 8, x = 24, y = 28, SIZE = 64 }
/** @internal */ export const enum grz_contact { hit = 0, distance = 8, normal = 16, push = 32,
    on_a = 48, on_b = 64, SIZE = 112 }
/** @internal */ export const enum grz_shot_hit { shot = 0, item = 4, time = 8, position = 16,
    cell = 32, SIZE = 80 }
