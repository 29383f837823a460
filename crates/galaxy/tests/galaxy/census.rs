//! The generated galaxy beside the real one. docs/galaxy.md gives these figures and their sources.

use core::f64::consts::{PI, TAU};

use farpoint_galaxy::{Galaxy, MilkyWay, Population, SpectralClass, sol_position};
use farpoint_math::portable::{ln, pow, sin_cos};
use farpoint_math::units::{LIGHT_YEAR, PARSEC};
use farpoint_math::vec3;
use farpoint_procedural::Seed;
use farpoint_space::UniverseVector;

use crate::{PLACES, assert_near, at};

const POPULATIONS: [Population; 5] = [
    Population::Young,
    Population::ThinDisk,
    Population::ThickDisk,
    Population::Bulge,
    Population::Halo,
];

/// The 277 systems of SSCore's ten-parsec sample, by the class of the brightest star.
pub const TEN_PARSECS: [(SpectralClass, u32); 6] = {
    use SpectralClass::*;
    [(A, 4), (F, 7), (G, 17), (K, 27), (M, 208), (WhiteDwarf, 14)]
};

fn ball(radius: f64) -> f64 {
    4.0 / 3.0 * PI * pow(radius, 3.0)
}

/// Parsecs from the axis and the plane, at radians from Sol in the direction of the galaxy's turn.
fn polar(radius: f64, azimuth: f64, height: f64) -> UniverseVector {
    let (sine, cosine) = sin_cos(azimuth);
    UniverseVector::from_metres(vec3(-radius * cosine, height, -radius * sine) * PARSEC).unwrap()
}

#[test]
fn the_neighbourhood_has_the_density_and_classes_of_the_nearest_ten_parsecs() {
    let stars = Galaxy::default().within(sol_position(), 40.0 * PARSEC).unwrap();
    let density = stars.len() as f64 / ball(40.0);
    println!("{density:.4} systems in a cubic parsec");
    // RECONS counts 317 systems, with those of brown dwarfs alone.
    assert!((277.0..317.0).contains(&(density * ball(10.0))));

    for (class, real) in TEN_PARSECS.map(|(class, count)| (class, f64::from(count))) {
        let share = stars.iter().filter(|star| star.spectral_type().class() == class).count()
            as f64
            / stars.len() as f64;
        println!("{class:?} {:.1}%", 100.0 * share);
        // Two standard deviations of so small a count.
        assert!((277.0 * share - real).abs() < 2.0 * real.sqrt(), "{class:?}: {share}");
    }
}

#[test]
fn a_generated_sky_has_as_many_stars_as_the_real_one() {
    let sky = Galaxy::default().sky(sol_position(), 6.5).unwrap();
    for (magnitude, real, within) in [(4.0, 521.0, 0.25), (5.0, 1630.0, 0.15), (6.0, 5049.0, 0.07)]
    {
        let count = sky.stars.iter().filter(|star| star.magnitude <= magnitude).count();
        println!("{count} stars to magnitude {magnitude}");
        assert_near(count as f64, real, within);
    }
    // The Milky Way shows: a sixth of the sky is within 9.6° of the plane.
    let low = sky.stars.iter().filter(|star| star.offset.normalize().y.abs() < 1.0 / 6.0).count();
    assert!((0.22..0.36).contains(&(low as f64 / sky.stars.len() as f64)), "{low}");
}

#[test]
fn the_galaxy_holds_about_a_hundred_billion_systems() {
    const DRAWS: u32 = 60_000;
    let mut rng = Seed::new("census").rng();
    let (mut totals, mut light) = ([0.0; 5], 0.0);
    for draw in 0..DRAWS {
        let radius = 25_000.0 * (f64::from(draw) + 0.5) / f64::from(DRAWS);
        let height = 0.2 * pow(1e5, (f64::from(draw) * 0.618_033_988_749_895).fract());
        let point = polar(radius, rng.angle(), height);
        let volume = TAU * radius * 25_000.0 * 2.0 * height * ln(1e5) / f64::from(DRAWS);
        for (total, population) in totals.iter_mut().zip(POPULATIONS) {
            *total += volume * MilkyWay::density_of(population, point) / 1e9;
            light += volume * MilkyWay::light_of(population, point) / 1e9;
        }
    }
    let total: f64 = totals.iter().sum();
    println!("{total:.1} billion systems, {totals:.3?}, shining as {light:.1} billion Suns");
    assert_near(total, 100.0, 0.05);
    assert!(
        (0.3..0.4).contains(&(totals[3] / total)) && (0.005..0.02).contains(&(totals[4] / total))
    );
    assert_near(light, 30.0, 0.3);
}

#[test]
fn each_population_is_generated_at_the_density_of_the_model() {
    let galaxy = Galaxy::default();
    let mut rng = Seed::new("ball").rng();
    for place in PLACES.map(at) {
        let stars = galaxy.nearest(place, 8000).unwrap();
        let radius = stars.last().unwrap().position().displacement_from(place).length();
        let inside =
            |_| place.translate(rng.direction() * radius * pow(rng.unit(), 1.0 / 3.0)).unwrap();
        let points: Vec<_> = (0..500).map(inside).collect();
        for population in POPULATIONS {
            let density =
                points.iter().map(|&point| MilkyWay::density_of(population, point)).sum::<f64>()
                    / 500.0;
            let expected = density * ball(radius / PARSEC);
            let count =
                stars.iter().filter(|star| star.population() == Some(population)).count() as f64;
            assert!(
                (count - expected).abs() < 4.0 * expected.sqrt() + 0.01 * expected + 1.0,
                "{population:?}: {count}, not {expected}"
            );
        }
    }
}

#[test]
fn stated_light_is_that_of_the_generated_stars() {
    let place = at([0.0, 300.0, 0.0]);
    let stars = Galaxy::default().within(place, 45.0 * LIGHT_YEAR).unwrap();
    let light: f64 =
        stars.iter().map(|star| pow(10.0, 0.4 * (4.83 - star.absolute_magnitude()))).sum();
    let stated: f64 =
        POPULATIONS.map(|population| MilkyWay::light_of(population, place)).iter().sum();
    assert_near(light / ball(45.0 * LIGHT_YEAR / PARSEC), stated, 0.25);
}

#[test]
fn the_arms_trail_and_the_bar_leads() {
    let young =
        |radius, azimuth| MilkyWay::density_of(Population::Young, polar(radius, azimuth, 0.0));
    let crests = |azimuth| {
        let radii = (450..1500).map(|step| f64::from(step) * 10.0);
        radii
            .filter(|&r| {
                young(r, azimuth) > young(r - 10.0, azimuth)
                    && young(r, azimuth) > young(r + 10.0, azimuth)
            })
            .collect::<Vec<_>>()
    };
    // Scutum, Sagittarius, Local, Perseus and Outer, as masers place them.
    assert_eq!(crests(0.0).len(), 5);
    for (crest, real) in crests(0.0).into_iter().zip([5400.0, 6900.0, 8500.0, 10_000.0, 13_300.0]) {
        assert_near(crest, real, 0.11);
    }
    assert!(crests(0.2)[3] < crests(0.0)[3] - 300.0);

    let bar = |azimuth: f64| MilkyWay::density(polar(3000.0, azimuth.to_radians(), 0.0));
    assert!(bar(27.0) > 2.0 * bar(-27.0) && bar(27.0) > 2.0 * bar(117.0));
}
