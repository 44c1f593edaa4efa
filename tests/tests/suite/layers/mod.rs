//! Flattening, blurs, shadows and frosted glass.

mod caching;
mod limits;
mod looks;
mod random;

use quadrille::{Color, Node, NodeId, Scene, View};
use quadrille_tests::{Result, Suite};

pub fn register(suite: &mut Suite) {
    caching::register(suite);
    limits::register(suite);
    looks::register(suite);
    random::register(suite);
}

const ROOT: NodeId = NodeId::ROOT;
const VIEW: View = View::new(200, 120);
const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

/// Adds `group` with a red panel of 40×30 and a blue button on it. Returns the group and the button.
fn window(scene: &mut Scene, group: Node) -> Result<[NodeId; 2]> {
    let group = scene.add(ROOT, group)?;
    scene.add(group, Node::rect([40.0, 30.0]).with_color(RED))?;
    let button = Node::rect([20.0, 10.0]).with_position([10.0, 10.0]).with_color(BLUE);
    Ok([group, scene.add(group, button)?])
}
