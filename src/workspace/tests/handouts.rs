use super::lessons::own_lesson;
use super::links::opened;
use super::*;
use crate::picture::export::{Handout, Product};
use crate::picture::worksheet::Edition;
use crate::picture::{Ink, Scheme};
use crate::scene::{Edit, Item, presets};

fn text(workspace: &Workspace, kind: Handout, seed: Option<u64>) -> String {
    match workspace.handout(kind, Scheme::default(), Edition { seed, omits_key: false }).unwrap() {
        Product::Text(text) => text,
        Product::Film(_) => panic!("{kind:?} is text"),
    }
}

fn pixels_of(workspace: &Workspace, kind: Handout) -> Vec<u8> {
    match workspace.handout(kind, Scheme::default(), Edition::default()).unwrap() {
        Product::Film(film) => film.to_bytes(drop).unwrap(),
        Product::Text(_) => panic!("{kind:?} is pixels"),
    }
}

fn words_in(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

const HOSTILE: &str = "</text><script>x</script>&\"'\u{ffff}";

#[test]
fn an_svg_says_what_the_screen_says() {
    let words = words_in(&text(&opened("#preset=thin-wall&frame=2"), Handout::Svg, None));
    for wanted in
        ["Swept AABB", "✗ Tunnelled: never checked inside the wall", "skipped 44 px", "t = 14 px gap ÷ 50 = 0.28"]
    {
        assert!(words.iter().any(|word| word == wanted), "{wanted} is not in {words:?}");
    }
    let hidden = words_in(&text(&opened("#preset=thin-wall&frame=2&hide=on"), Handout::Svg, None));
    assert!(hidden.iter().all(|word| !word.contains("Tunnelled") && !word.contains("skipped")));
}

#[test]
fn users_text_stays_text_in_svg_and_html() {
    let mut workspace = opened("#preset=enemies&frame=2");
    for edit in [Edit::Title(HOSTILE.to_owned()), Edit::Rename(Item::Sprite(0), "<script>".to_owned())] {
        workspace.apply(SceneCommand::Edit(edit));
    }
    let words = words_in(&text(&workspace, Handout::Svg, None));
    assert!(
        words.contains(&"<script>".to_owned())
            && words.iter().any(|word| word.contains("</text><script>x</script>&\"'"))
    );
    let lesson = "title=@\n[[step]]\ntitle=@\nscene='laser'\nsay=@\nask=@\nexplain=@\nchoice=[{text=@,when='1'},{text=@,when='0',why=@}]";
    for workspace in [workspace, own_lesson(&lesson.replace('@', "'</title><script>'"))] {
        let html = text(&workspace, Handout::Worksheet, None);
        assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
    }
}

#[test]
fn a_png_and_a_gif_show_the_bullet_where_it_is() {
    let workspace = opened("#preset=thin-wall&frame=2");
    let png = resvg::tiny_skia::Pixmap::decode_png(&pixels_of(&workspace, Handout::Png)).unwrap();
    let yellow = Scheme::default().rgb(Ink::Sprite);
    // The first lane's bullet is the first yellow from the top. Its place is a share of the width.
    let bullet = |pixels: &[u8], width: usize| {
        pixels
            .chunks(4)
            .position(|pixel| pixel[..3] == yellow && pixel[3] == 255)
            .map(|at| (at % width) as f64 / width as f64)
    };
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let bytes = pixels_of(&workspace, Handout::Gif);
    let gif = options.read_info(bytes.as_slice()).unwrap();
    assert_eq!((png.width(), gif.width(), gif.repeat()), (1920, 960, gif::Repeat::Infinite));
    // A frame holds only what changed, and is laid over those before it.
    let mut screen = vec![0; 960 * usize::from(gif.height()) * 4];
    let mut places = Vec::new();
    for frame in gif.into_iter().map(Result::unwrap) {
        let width = usize::from(frame.width);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] == 255) {
            let (x, y) = (usize::from(frame.left) + at % width, usize::from(frame.top) + at / width);
            screen[(y * 960 + x) * 4..][..4].copy_from_slice(pixel);
        }
        places.push(bullet(&screen, 960).unwrap());
    }
    assert!(
        places.len() == 5 && places.is_sorted() && (places[2] - bullet(png.data(), 1920).unwrap()).abs() < 0.01,
        "{places:?}"
    );
}

#[test]
fn a_worksheet_keeps_its_answers_for_the_key() {
    let html = text(&opened("#preset=six-frame-jump&frame=4"), Handout::Worksheet, None);
    let (sheet, key) = html.split_once("<div class=\"key\">").unwrap();
    assert!(
        sheet.contains("<tr><th>0<td>8<td>0<td>6<td>100\n<tr><th>1<td><td><td><td>\n")
            && !sheet.contains("12 px, on frame 2")
    );
    assert!(key.contains("<tr><th>1<td>8<td>−8<td>14<td>92") && key.contains("12 px, on frame 2"));
}

#[test]
fn a_seed_gives_other_whole_numbers_and_always_the_same_ones() {
    let workspace = opened("#preset=six-frame-jump");
    let tables = |seed| {
        let html = text(&workspace, Handout::Worksheet, seed);
        html.lines().filter(|line| line.starts_with("<tr>")).collect::<String>()
    };
    let sheets: Vec<String> = [None, Some(1), Some(2), Some(u64::MAX)].map(tables).into();
    assert!(sheets.iter().enumerate().all(|(at, sheet)| !sheets[..at].contains(sheet) && !sheet.contains('.')));
    assert_eq!(sheets[1], tables(Some(1)));
    let lesson = opened("#lesson=missed-bullet");
    let answers = |seed| {
        text(&lesson, Handout::Worksheet, seed)
            .lines()
            .filter(|line| line.starts_with("<p><b>"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert!(answers(None).len() == 18 && answers(Some(1)).len() == 18 && answers(Some(1)) != answers(None));
}

#[test]
fn every_preset_has_a_picture_and_a_worksheet_with_questions() {
    for (seed, preset) in (0..).zip(presets::all()) {
        let workspace = opened(&format!("#preset={}&frame=1", preset.name));
        assert!(words_in(&text(&workspace, Handout::Svg, None)).len() > 5, "{}", preset.name);
        assert!(text(&workspace, Handout::Worksheet, Some(seed)).contains("class=\"ask\""), "{}", preset.name);
    }
}

#[test]
fn a_worksheet_prints_what_its_questions_rest_on() {
    let sheet = |address| {
        text(&opened(address), Handout::Worksheet, None).split("<div class=\"key\">").next().unwrap().to_owned()
    };
    assert!(sheet("#preset=sticky-wall").contains("With “Sticky wall”, a hit in x sets change_y to 0 as well."));
    let lesson = sheet("#lesson=three-lines");
    assert!(lesson.contains("<pre>change_y += gravity;\ncenter_y += change_y;\n"), "the three lines");
    assert!(lesson.contains("<b>Lane 2</b>\ncenter_y += change_y;"), "the second lane");
    let last_bug = lesson.rsplit("<section").next().unwrap();
    assert!(last_bug.contains("// change_y stays as it is") && !last_bug.contains("keep-change-y"));
}

#[test]
fn a_gif_lasts_as_long_as_the_playback() {
    for (frames, speed, hundredths) in [(240, 60, 400), (121, 60, 202), (100, 30, 333), (7, 15, 47), (600, 2, 30_000)] {
        let mut workspace = opened("#preset=velocity");
        workspace.apply(Command::Set(Param::Setting(Setting::Frames), frames.into()));
        workspace.apply(Command::SetSpeed(speed));
        let Product::Film(film) = workspace.handout(Handout::Gif, Scheme::default(), Edition::default()).unwrap()
        else {
            panic!("a GIF is a film");
        };
        let (_, moving) = film.frames.split_last().unwrap();
        assert_eq!(moving.iter().map(|(_, delay)| u32::from(*delay)).sum::<u32>(), hundredths, "{frames} at {speed}");
        assert!(moving.iter().all(|(_, delay)| *delay >= 2), "browsers would slow it down");
    }
}

#[test]
fn a_picture_holds_a_placed_guess_but_never_asks_for_a_drag() {
    let mut workspace = opened("#lesson=three-lines&step=1");
    assert!(workspace.board().guess.is_some());
    let says = |workspace: &Workspace, words: &str| {
        words_in(&text(workspace, Handout::Svg, None)).iter().any(|label| label.contains(words))
    };
    assert!(!says(&workspace, "drag") && !says(&workspace, "your guess"));
    workspace.apply(LessonCommand::Guess(crate::lesson::quiz::Guess::Place(dvec2(14.0, 12.0))));
    assert!(!says(&workspace, "drag") && says(&workspace, "your guess"));
}

#[test]
fn a_gif_from_a_lesson_shows_a_guess_only_if_one_was_made() {
    let shows_a_guess = |workspace: &Workspace| {
        let Ok(Product::Film(film)) = workspace.handout(Handout::Gif, Scheme::default(), Edition::default()) else {
            panic!("a GIF is a film");
        };
        film.frames.iter().any(|(drawing, _)| drawing.to_svg("").contains("your guess"))
    };
    let mut workspace = opened("#lesson=three-lines&step=1");
    assert!(!shows_a_guess(&workspace));
    workspace.apply(LessonCommand::Guess(crate::lesson::quiz::Guess::Place(dvec2(14.0, 12.0))));
    assert!(shows_a_guess(&workspace));
}
