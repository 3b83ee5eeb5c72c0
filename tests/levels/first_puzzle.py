"""Takes the steps of docs/blender.md, and exports first_puzzle.glb beside this file.

blender --background --factory-startup --python tests/levels/first_puzzle.py
"""

from pathlib import Path

import bpy


def tag(name, properties):
    added = bpy.context.object
    added.name = name
    for key, value in properties.items():
        added[key] = value
    return added


def cube(name, location, dimensions, material=None, **properties):
    bpy.ops.mesh.primitive_cube_add(location=location)
    added = tag(name, properties)
    added.dimensions = dimensions
    if material:
        added.data.materials.append(material)


def empty(name, location, **properties):
    bpy.ops.object.empty_add(location=location)
    tag(name, properties)


def paint(name, color):
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*color, 1)
    return material


bpy.ops.object.select_all(action="SELECT")
bpy.ops.object.delete()

brick = paint("Brick", (0.53, 0.25, 0.16))
cube("Floor", (0, 0, -0.5), (16, 12, 1))
cube("Porch", (0, 8, -0.5), (3, 4, 1))
cube("Left wall", (-4.75, 5.75, 1.5), (6.5, 0.5, 3), brick)
cube("Right wall", (4.75, 5.75, 1.5), (6.5, 0.5, 3), brick)

empty("Player", (0, -3, 0), role="player")
cube("Block", (-4, -3, 0.5), (1, 1, 1), role="weaveable", mass="120")
cube("Plate", (-4, 2, 0.05), (2, 2, 0.1), role="plate", opens="Door", min_mass="100")
cube("Door", (0, 5.75, 1.5), (3, 0.3, 3), role="door", travel="0, 3, 0")
empty("Goal", (0, 8.5, 0), role="goal")

bpy.ops.export_scene.gltf(filepath=str(Path(__file__).with_suffix(".glb")), export_extras=True)
