//! The total eclipse of 1999, against the track that NASA published.

use crate::Shot;

#[test]
#[ignore = "needs a GPU driver"]
fn the_moons_shadow_falls_where_it_fell_in_1999() {
    // Stuttgart, and the point of greatest eclipse in Romania. A pixel is 12 km.
    for (time, place) in [("10:34", "48.6,9.2"), ("11:03", "44.9,24.3")] {
        let shot = Shot::take(&format!(
            "earth --at 1999-08-11T{time}Z --over {place} --from 20000km --fov 10 --size 200x200 --stops 5"
        ));
        let pixels = (0..200).flat_map(|y| (0..200).map(move |x| (x, y)));
        let umbra: Vec<_> = pixels.filter(|&(x, y)| shot.brightness(x, y) < 25.0).collect();
        assert!((30..600).contains(&umbra.len()), "{} dark pixels at {time}", umbra.len());
        let (x, y) = umbra.iter().fold((0, 0), |(sx, sy), (x, y)| (sx + x, sy + y));
        let [x, y] = [x, y].map(|sum| 12.0 * (sum as f64 / umbra.len() as f64 - 99.5));
        assert!(x * x + y * y < 100.0 * 100.0, "{x} km east and {y} km south at {time}");
    }
}
