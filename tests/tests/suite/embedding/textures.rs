//! The host's images, partial updates, mipmaps, and textures by the thousand.

use ash::vk;
use quadrille::{
    Color, DrawList, Image, Node, NodeId, Scene, Texture,
    draw::{
        ColorSpace, GlyphMode, Material, Picture, Quad, Sampling, Shader, Source, TextureRegion,
    },
    vulkan::Error,
};
use quadrille_tests::{Canvas, Gpu, Host, Result, Suite, Tolerance, assert_color, assert_same};

use super::{BLUE, GREEN, MAGENTA, RED, SIZE, VIEW, texture};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(a_minimap_shows_what_the_host_drew_this_frame);
    suite.twins(an_update_uploads_its_region_alone);
    suite.twins(mipmaps_average_and_follow_updates);
    suite.twins(a_draw_of_a_removed_texture_is_magenta);
    suite.vulkan(thousands_of_textures_come_and_go);
}

fn a_minimap_shows_what_the_host_drew_this_frame(gpu: &Gpu) -> Result {
    let (mut host, mut world, mut hud) = (Host::new(gpu)?, Scene::new(), Scene::new());
    let (map, screen) = (host.screen([16, 16])?, host.screen(SIZE)?);
    let land = world.add(NodeId::ROOT, Node::rect([8.0, 16.0]))?;
    let minimap = hud.add_texture(Texture::placeholder([16, 16]));
    hud.add(NodeId::ROOT, Node::image(minimap).with_position([40.0, 4.0]))?;
    let import = |host: &mut Host, hud: &Scene| {
        // SAFETY: the map outlives the renderer, and each frame that draws it leaves this layout.
        unsafe {
            host.renderer().import_texture(
                hud.draw_list(),
                minimap,
                map.view,
                vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            )
        }
    };
    import(&mut host, &hud)?;
    for color in [RED, GREEN] {
        world.set_color(land, color)?;
        host.record(&map, &[world.build(quadrille::View::new(16, 16))?])?;
        let picture = host.render(&screen, hud.build(VIEW)?)?;
        assert_eq!([47, 48].map(|x| picture.pixel(x, 10)), [color, Host::BACKGROUND]);
    }

    host.record(&screen, &[hud.build(VIEW)?])?;
    host.renderer().release_texture(hud.draw_list(), minimap);
    host.record(&screen, &[hud.build(VIEW)?])?;
    assert_eq!([host.finish()?.pixel(44, 10), host.finish()?.pixel(44, 10)], [GREEN, MAGENTA]);
    hud.remove_texture(minimap);
    assert!(matches!(import(&mut host, &hud), Err(Error::RemovedTexture)));
    Ok(())
}

fn an_update_uploads_its_region_alone(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let id = scene.add_texture(texture(SIZE, |_, _| BLUE)?);
    scene.add(NodeId::ROOT, Node::image(id))?;
    canvas.render(&mut scene, SIZE, Color::BLACK)?;
    for (origin, color) in [([5, 6], RED), ([6, 7], GREEN)] {
        scene.update_texture(
            id,
            TextureRegion { page: 0, origin, size: [3, 2] },
            &color.to_array().repeat(6),
        )?;
    }
    let expected = Picture::from_fn(SIZE, |x, y| match (x, y) {
        (6..9, 7..9) => GREEN,
        _ if (5..8).contains(&x) && (6..8).contains(&y) => RED,
        _ => BLUE,
    });
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &expected, Tolerance::EXACT);
    assert!(canvas.statistics().is_none_or(|counts| counts.bytes_uploaded == 2 * 6 * 4));
    Ok(())
}

fn mipmaps_average_and_follow_updates(canvas: &mut Canvas) -> Result {
    // One white column in eight, which bilinear samples at an eighth of the size all miss.
    let stripes = texture([64, 64], |x, _| if x % 8 == 0 { Color::WHITE } else { Color::BLACK })?;
    // An eighth of 255, and an eighth of the light.
    for (space, mean) in [(ColorSpace::Gamma, 0x202020), (ColorSpace::Linear, 0x636363)] {
        let mut scene = Scene::new();
        scene.set_color_space(space);
        let ids = [Sampling::Linear, Sampling::Mipmapped]
            .map(|how| scene.add_texture(stripes.clone().with_sampling(how)));
        for (id, x) in ids.into_iter().zip([0.0, 8.0]) {
            scene.add(
                NodeId::ROOT,
                Node::image(Image::new(id).with_size([8.0; 2])).with_position([x, 0.0]),
            )?;
        }
        let picture = canvas.render(&mut scene, [16, 8], BLUE)?;
        assert_color(&picture, [3, 3], Color::BLACK, Tolerance::ROUNDING);
        assert_color(&picture, [11, 3], Color::hex(mean), Tolerance::FILTERING);

        let corner = TextureRegion { page: 0, origin: [0, 0], size: [16, 16] };
        scene.update_texture(ids[1], corner, &RED.to_array().repeat(256))?;
        let picture = canvas.render(&mut scene, [16, 8], BLUE)?;
        assert_color(&picture, [8, 0], RED, Tolerance::FILTERING);
        assert_color(&picture, [11, 3], Color::hex(mean), Tolerance::FILTERING);
    }
    Ok(())
}

/// A scene never leaves such a draw, but a list made by hand can.
fn a_draw_of_a_removed_texture_is_magenta(canvas: &mut Canvas) -> Result {
    for shader in [Shader::Image, Shader::CombinedImage, Shader::Text(GlyphMode::Plain)] {
        let (mut list, mut material) = (DrawList::new(VIEW), Material::default());
        let id = list.add_texture(Texture::solid(GREEN));
        (material.texture, material.variant.shader) = (Some(id), shader);
        let mut quad = Quad::solid([0.0, 0.0, 4.0, 4.0], Color::WHITE);
        quad.source = Source::Color;
        list.push(material, quad);
        assert_color(&canvas.draw(&list, Color::BLACK)?, [1, 1], GREEN, Tolerance::EXACT);
        list.remove_texture(id);
        list.add_texture(Texture::solid(BLUE));
        assert_color(&canvas.draw(&list, Color::BLACK)?, [1, 1], MAGENTA, Tolerance::EXACT);
    }
    Ok(())
}

fn thousands_of_textures_come_and_go(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let (screen, mut held) = (host.screen(SIZE)?, Vec::new());
    for round in 0..2 {
        let expected =
            Picture::from_fn(SIZE, |x, y| Color::rgba(4 * x as u8, 5 * y as u8, 255 * round, 255));
        let (group, mut ids) = (scene.add(NodeId::ROOT, Node::group())?, Vec::new());
        for (index, &color) in (0..).zip(expected.pixels()) {
            let id = *ids.push_mut(scene.add_texture(Texture::solid(color)));
            scene.add(
                group,
                Node::image(id)
                    .with_position([index % SIZE[0], index / SIZE[0]].map(|at| at as f32)),
            )?;
        }
        assert_same(&host.render(&screen, scene.build(VIEW)?)?, &expected, Tolerance::EXACT);
        assert_eq!(host.renderer().statistics().draws, 3072);
        scene.remove(group)?;
        ids.into_iter().for_each(|id| drop(scene.remove_texture(id)));
        host.render(&screen, scene.build(VIEW)?)?;
        held.push(host.device_memory().0);
    }
    assert!(held.iter().all(|&allocations| allocations < 20), "{held:?}");
    Ok(())
}
