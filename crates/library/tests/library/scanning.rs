use tp_library::text::{Outline, picture_targets, plain, replace_targets};

#[test]
fn pictures_are_told_from_links() {
    let markdown = "[![a [b]](one)](link) ![c][Two] ![three] [d][four] <img src=\"five\"> <a href=\"link\">\n\n\
        `![e](code)`\n\n[two]: two\n[three]: <three>\n[four]: link\n";
    let found: Vec<_> =
        picture_targets(markdown).into_iter().map(|range| &markdown[range]).collect();
    assert_eq!(found, ["one", "five", "two", "three"]);
}

#[test]
fn only_real_headings_start_sections() {
    let markdown = "---\ntitle: x\n---\n# One\n\n```\n# code\n```\n\nTwo\n---\n\n#tag\n\n# One\n";
    let sections = Outline::of(markdown).sections;
    assert_eq!(
        sections.iter().map(|section| section.anchor.as_str()).collect::<Vec<_>>(),
        ["one", "two", "one-1"]
    );
    assert!(markdown[sections[0].range.clone()].ends_with("#tag\n\n"));
}

/// These run in the server's own process, on whatever is stored.
#[test]
fn no_mixture_of_marks_breaks_a_scan() {
    let marks = [
        "[", "]", "](", "]:", ")", "!", "<", ">", "<!--", "-->", "`", "```", "\\", "&", ";",
        " src=", "\"", "é", "天", "#", " ", "\n", "---", "=",
    ];
    let mut state = 1_u64;
    let mut pick = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        marks[(state >> 33) as usize % marks.len()]
    };
    for _ in 0..5000 {
        let markdown: String = std::iter::repeat_with(&mut pick).take(12).collect();
        assert_eq!(replace_targets(&markdown, |target| Some(target.into())), markdown);
        assert!(!plain(&markdown).contains('\n'), "{markdown:?}");
        assert!(picture_targets(&markdown).into_iter().all(|range| markdown.get(range).is_some()));
        let outline = Outline::of(&markdown);
        assert_eq!(
            outline
                .stretches()
                .into_iter()
                .map(|stretch| &markdown[stretch.range])
                .collect::<String>(),
            markdown
        );
    }
}

#[test]
fn obsidians_comments_go_and_code_stays() {
    let markdown = "a %%x%% b `%%c%%` 5%\n%%\n```\nx\n```\n%%d %%x%%\n```\n%% e\n```\nf %% x";
    assert_eq!(
        tp_library::text::without_obsidian_comments(markdown),
        "a  b `%%c%%` 5%\nd \n```\n%% e\n```\nf "
    );
}

#[test]
fn front_matter_and_places_are_those_that_a_conversion_sees() {
    let titles = |text| Vec::from_iter(Outline::of(text).sections.into_iter().map(|one| one.title));
    assert_eq!(titles("---\n# a comment\ntitle: Plan\n---\n\n# Costs\n"), ["Costs"]);
    assert_eq!(titles("---\nNote: a rule opens this\n\n# Costs\n\nWords\n\n---\n"), ["Costs"]);
    assert_eq!(Outline::of("<!-- sheet A &gt; B -->\n").places[0].name, "sheet A > B");
}

#[test]
fn a_target_in_angle_brackets_may_be_long() {
    let text = format!("![][1]\n\n[1]: <data:{}>\n", "a".repeat(5000));
    assert_eq!(replace_targets(&text, |_| Some("a.png".into())), "![][1]\n\n[1]: <a.png>\n");
}
