//! A heightfield as binary glTF 2.0: x is east, y is up from sea level, and z is south.

use std::io::{self, Write};

use bevy::math::Vec3;
use serde_json::json;

use crate::terrain::heightfield::Heightfield;
use crate::terrain::heightmap::VerticalScale;

/// A position and a normal.
const VERTEX_BYTES: usize = 24;
// glTF names types and buffers by OpenGL's numbers.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub fn write_glb(
    field: &Heightfield,
    scale: VerticalScale,
    [width, length]: [f64; 2],
    mut writer: impl Write,
) -> io::Result<()> {
    let (last_column, last_row) = (field.column_count() - 1, field.row_count() - 1);
    let point = |column: usize, row: usize, height: u16| {
        let (x, z) =
            (width * column as f64 / last_column as f64, length * row as f64 / last_row as f64);
        Vec3::new(x as f32, scale.metres(height) as f32, z as f32)
    };
    let [min_height, max_height] = field.min_max();
    let (vertices, indices) = (field.heights().len(), 6 * last_column * last_row);
    let sizes = [VERTEX_BYTES * vertices, 4 * indices];
    let material = json!({"baseColorFactor": [0.76, 0.66, 0.47, 1], "metallicFactor": 0});
    let mut scene = json!({
        "asset": {"version": "2.0", "generator": "Shoal"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "seabed", "mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2, "material": 0}
        ]}],
        "materials": [{"pbrMetallicRoughness": material}],
        "accessors": [
            {"bufferView": 0, "componentType": FLOAT, "count": vertices, "type": "VEC3",
             "min": point(0, 0, min_height).to_array(), "max": point(last_column, last_row, max_height).to_array()},
            {"bufferView": 0, "byteOffset": 12, "componentType": FLOAT, "count": vertices, "type": "VEC3"},
            {"bufferView": 1, "componentType": UNSIGNED_INT, "count": indices, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": sizes[0], "byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER},
            {"buffer": 0, "byteOffset": sizes[0], "byteLength": sizes[1], "target": ELEMENT_ARRAY_BUFFER},
        ],
        "buffers": [{"byteLength": sizes[0] + sizes[1]}],
    })
    .to_string()
    .into_bytes();
    scene.resize(scene.len().next_multiple_of(4), b' ');

    // The largest seabed makes 3.2 GB, so every size fits.
    let encode_u32 = |value: usize| (value as u32).to_le_bytes();
    let data = sizes[0] + sizes[1];
    let header = [
        *b"glTF",
        encode_u32(2),
        encode_u32(28 + scene.len() + data),
        encode_u32(scene.len()),
        *b"JSON",
    ];
    writer.write_all(&[header.as_flattened(), &scene, &encode_u32(data), b"BIN\0"].concat())?;
    let get_position = |column: usize, row: usize| point(column, row, field.get(column, row));
    for row in 0..=last_row {
        let vertex = |column: usize| {
            let east = get_position(last_column.min(column + 1), row)
                - get_position(column.saturating_sub(1), row);
            let south = get_position(column, last_row.min(row + 1))
                - get_position(column, row.saturating_sub(1));
            let normal = south.cross(east).normalize_or(Vec3::Y);
            [get_position(column, row), normal]
                .map(|vector| vector.to_array().map(f32::to_le_bytes))
        };
        writer.write_all(bytemuck::cast_slice(&Vec::from_iter((0..=last_column).map(vertex))))?;
    }
    for row in 0..last_row {
        let square = |column: usize| {
            let (index, below) =
                (row * (last_column + 1) + column, (row + 1) * (last_column + 1) + column);
            [index, below, index + 1, index + 1, below, below + 1].map(encode_u32)
        };
        writer.write_all(bytemuck::cast_slice(&Vec::from_iter((0..last_column).map(square))))?;
    }
    Ok(())
}
