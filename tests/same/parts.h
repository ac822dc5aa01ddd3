/* The scenario's parts, in the order of their hashes: PART(x) is scenario_x(void). A part's place
 * seeds it, so a new one goes last. No include guard: the list is read several times. */
PART(pairs)
PART(masks)
PART(batches)
PART(grids)
PART(tiles)
PART(world)
PART(mask_movers)
PART(outlines)
PART(world_parts)
PART(horde)
PART(surfaces)
PART(slides)
