//! Verbs that change the world. Each only turns words into a command.

use core::num::NonZeroU32;

use farpoint_math::{Quat, State, Transform, Vec3};
use farpoint_orbit::Elements;
use farpoint_sim::{
    Action, Apsis, Burn, Command, Craft, Hold, Location, Manoeuvre, Part, Plane, Target, Thrusters,
    World,
};

use crate::quantity::{ANGLE, LENGTH, MASS, SHARE, SPEED};
use crate::{Args, Error, Verb};

/// The holds that are one word.
pub(crate) const HOLDS: &[(&str, Hold)] = &[
    ("prograde", Hold::Prograde),
    ("retrograde", Hold::Retrograde),
    ("normal", Hold::Normal),
    ("antinormal", Hold::AntiNormal),
    ("radial-out", Hold::RadialOut),
    ("radial-in", Hold::RadialIn),
    ("radial", Hold::RadialOut),
];

macro_rules! with_places {
    ($summary:literal) => {
        concat!(
            $summary,
            "\nA PLACE is one of:\n",
            "  orbit BODY ALTITUDE [INCLINATION]\n",
            "  on BODY LATITUDE LONGITUDE\n",
            "  base BODY LATITUDE LONGITUDE   lying level, where `on` stands nose up\n",
            "  at FRAME X Y Z [VX VY VZ]",
        )
    };
}

macro_rules! with_directions {
    ($summary:literal) => {
        concat!(
            $summary,
            "\nA DIRECTION is one of:\n",
            "  prograde, retrograde, normal, antinormal, radial-out, radial-in\n",
            "  target ENTITY, target BODY\n",
            "  toward X Y Z                      fixed in the frame's axes\n",
            "  orbital PROGRADE NORMAL OUTWARD   a mix that turns with the orbit",
        )
    };
}

/// An order whose first word is the entity, and whose others make an action.
macro_rules! act {
    ($usage:literal, $summary:expr, |$world:pat_param, $args:ident| $action:expr) => {
        Verb::order($usage, $summary, |$world, $args| Ok(Command::Act($args.entity()?, $action)))
    };
}

pub(super) const VERBS: &[Verb] = &[
    Verb::order("spawn NAME PLACE", with_places!("Adds a craft."), |world, args| {
        let name = args.word("the name")?;
        Ok(Command::spawn(Craft::new(place(world, args)?).named(name)))
    }),
    Verb::order("remove ENTITY", "Removes an entity.", |_, args| {
        Ok(Command::Remove(args.entity()?))
    }),
    act!("teleport ENTITY PLACE", with_places!("Puts a craft somewhere else."), |world, args| {
        Action::Teleport(Box::new(place(world, args)?))
    }),
    act!(
        "jump ENTITY BODY",
        "Puts a craft into orbit about a star or any other body, however far.",
        |world, args| Action::Jump(args.body(world)?.id())
    ),
    act!("throttle ENTITY SHARE", "Sets the main engine, from 0 to 1.", |_, args| {
        Action::Throttle(args.quantity("the throttle", SHARE)?)
    }),
    act!(
        "translate ENTITY X Y Z",
        "Sets the translation axes, each from -1 to 1.\n+X is right, +Y is up and -Z is forward.",
        |_, args| Action::Translate(args.vector("the input")?)
    ),
    act!(
        "rotate ENTITY PITCH YAW ROLL",
        "Sets the rotation axes, each from -1 to 1.",
        |_, args| Action::Rotate(args.vector("the input")?)
    ),
    act!("assist ENTITY on|off", "Sets flight assist, which damps spin.", |_, args| {
        Action::Assist(args.switch()?)
    }),
    act!(
        "hold ENTITY DIRECTION|off",
        with_directions!("Turns the nose to a direction, and keeps it there."),
        |world, args| Action::Hold(if args.keyword("off") {
            None
        } else {
            Some(hold(world, args)?)
        })
    ),
    act!(
        "burn ENTITY DIRECTION SPEED [in DURATION|at TIME] [throttle SHARE]",
        with_directions!("Plans a burn that changes the speed by an exact amount."),
        |world, args| Action::Burn(burn(world, args)?)
    ),
    act!(
        "transfer ENTITY BODY ALTITUDE [in DURATION]",
        "Plans the burn that passes a moon or a planet at an altitude.\n\
         The body must circle the same centre as the craft, which leaves within one orbit.\n\
         The duration is the time of flight.",
        |world, args| {
            let (body, altitude) = (args.body(world)?.id(), args.quantity("the altitude", LENGTH)?);
            let flight_time =
                args.keyword("in").then(|| args.duration("the flight time")).transpose()?;
            Action::Plan(Manoeuvre::Transfer { body, altitude, flight_time })
        }
    ),
    act!(
        "circularize ENTITY periapsis|apoapsis [BODY]",
        "Plans the burn that makes the orbit a circle.\n\
         With a body, it waits for the path to reach that body's sphere of influence.",
        |world, args| {
            let apsides = [("periapsis", Apsis::Periapsis), ("apoapsis", Apsis::Apoapsis)];
            let apsis = args.choice("apsis", &apsides)?;
            let body = args.optional(|args| args.body(world))?.map(|body| body.id());
            Action::Plan(Manoeuvre::Circularize { apsis, body })
        }
    ),
    act!(
        "land ENTITY BODY LATITUDE LONGITUDE",
        "Has the autopilot fly a craft down to a place on the ground.\n\
         The craft must be in the body's sphere of influence. Any order that steers it takes over.",
        |world, args| Action::Land(args.body(world)?.id(), args.site()?)
    ),
    act!(
        "amend ENTITY NUMBER DIRECTION SPEED [in DURATION|at TIME] [throttle SHARE]",
        with_directions!("Puts another burn in place of a planned one. They count from 1."),
        |world, args| Action::Amend(burn_index(args)?, Some(burn(world, args)?))
    ),
    act!(
        "cancel ENTITY [NUMBER]",
        "Drops one of a craft's planned burns, or all of them, and ends a landing.",
        |_, args| match args.optional(burn_index)? {
            Some(index) => Action::Amend(index, None),
            None => Action::CancelBurns,
        }
    ),
    act!("impulse ENTITY X Y Z", "Adds momentum at once, in kg·m/s.", |_, args| {
        Action::Impulse(args.vector("the momentum")?)
    }),
    act!("face ENTITY X Y Z", "Points the nose along a direction at once.", |_, args| {
        let forward = args.vector("the direction")?.try_normalize();
        let forward = forward.ok_or_else(|| Error::new("the direction must not be zero"))?;
        Action::Orient(Quat::look_at(forward, Vec3::UP))
    }),
    act!("mass ENTITY MASS", "Sets the mass.", |_, args| Action::SetMass(
        args.quantity("the mass", MASS)?
    )),
    act!(
        "thrusters ENTITY MAIN LATERAL TORQUE",
        "Sets what the engines can do, in m/s², m/s² and rad/s².",
        |_, args| {
            let (main, lateral) =
                (args.number("the main engine")?, args.number("the lateral thrust")?);
            Action::SetThrusters(Thrusters::new(main, lateral, args.number("the torque")?))
        }
    ),
    act!("attach ENTITY PART X Y Z", "Attaches a part at an offset, or moves it.", |_, args| {
        let (name, position) = (args.word("the part")?, args.vector_of("the offset", LENGTH)?);
        Action::Attach(Box::new(Part::new(name, Transform { position, ..Transform::IDENTITY })))
    }),
    act!("detach ENTITY PART", "Removes a part.", |_, args| Action::Detach(
        args.word("the part")?.into()
    )),
];

fn place(world: &World, args: &mut Args<'_>) -> Result<Location, Error> {
    type Reader = fn(&World, &mut Args<'_>) -> Result<Location, Error>;
    let readers: [(_, Reader); 4] =
        [("orbit", in_orbit), ("on", on_ground), ("base", as_base), ("at", in_flight)];
    args.choice("kind of place", &readers)?(world, args)
}

fn in_orbit(world: &World, args: &mut Args<'_>) -> Result<Location, Error> {
    let body = args.body(world)?;
    let elements = Elements {
        periapsis: body.radius() + args.quantity("the altitude", LENGTH)?,
        eccentricity: 0.0,
        inclination: args.optional(|args| args.quantity("the inclination", ANGLE))?.unwrap_or(0.0),
        ascending_node: 0.0,
        argument_of_periapsis: 0.0,
        true_anomaly: 0.0,
    };
    Ok(Location::Orbit(body.id(), elements, Plane::Equator))
}

fn on_ground(world: &World, args: &mut Args<'_>) -> Result<Location, Error> {
    let body = args.body(world)?.id();
    Ok(Location::Landed(body, args.site()?))
}

fn as_base(world: &World, args: &mut Args<'_>) -> Result<Location, Error> {
    Ok(Location::Base(args.body(world)?.id(), args.site()?))
}

fn in_flight(world: &World, args: &mut Args<'_>) -> Result<Location, Error> {
    let (frame, position) = (args.frame(world)?, args.vector_of("the position", LENGTH)?);
    let velocity = args.optional(|args| args.vector_of("the velocity", SPEED))?;
    Ok(Location::Flying(frame, State::new(position, velocity.unwrap_or_default())))
}

fn hold(world: &World, args: &mut Args<'_>) -> Result<Hold, Error> {
    if args.keyword("target") {
        // An entity that shares a body's name comes first.
        let name = args.word("the target")?;
        let body = world.universe().find(name).ok().filter(|_| world.entity(name).is_err());
        Ok(Hold::Target(body.map_or_else(|| Target::Entity(name.into()), Target::Body)))
    } else if args.keyword("toward") {
        Ok(Hold::Inertial(args.vector("the direction")?))
    } else if args.keyword("orbital") {
        let [prograde, normal, outward] = args.vector("the mix")?.to_array();
        Ok(Hold::Orbital { prograde, normal, outward })
    } else {
        args.choice("direction", HOLDS)
    }
}

/// A burn's place from 0, given its number from 1.
pub(super) fn burn_index(args: &mut Args<'_>) -> Result<u32, Error> {
    args.whole::<NonZeroU32>("the burn's number").map(|number| number.get() - 1)
}

fn burn(world: &World, args: &mut Args<'_>) -> Result<Burn, Error> {
    let mut burn =
        Burn::new(args.now, hold(world, args)?, args.quantity("the change of speed", SPEED)?);
    loop {
        if args.keyword("in") {
            burn.start = args.now + args.duration("the wait")?;
        } else if args.keyword("at") {
            burn.start = args.time(world)?;
        } else if args.keyword("throttle") {
            burn.throttle = args.quantity("the throttle", SHARE)?;
        } else if burn.start < args.now {
            return Err(Error::new("the burn's time is before the order's"));
        } else {
            return Ok(burn);
        }
    }
}
