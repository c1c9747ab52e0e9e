use tp_office::odp::read;

use super::{HIDDEN, PLAIN, convert, flat};

const STYLES: &str = r#"<style name="off" family="drawing-page"><drawing-page-properties visibility="hidden"/></style>
    <style name="arrow" family="graphic"><graphic-properties marker-end="Arrow"/></style>"#;

pub const SLIDES: &str = r#"<presentation><page name="one">
    <g><rect id="b" x="10cm" y="5cm" width="3cm" height="1cm"><p>Ship</p></rect>
      <rect id="a" x="1cm" y="5cm" width="3cm" height="1cm"><p>Build</p></rect></g>
    <connector style-name="arrow" start-shape="a" end-shape="b"/>
    <frame class="outline" x="1cm" y="2cm" width="12cm" height="1cm"><text-box><list><list-item><p>First</p></list-item></list></text-box></frame>
    <frame class="title" y="15cm"><text-box><p>Plan</p></text-box></frame>
    <frame class="page-number"><text-box><p>1</p></text-box></frame>
    <notes><frame class="notes"><text-box><p>Smile.</p></text-box></frame></notes></page>
    <page style-name="off"><frame><text-box><p>Spare</p></text-box></frame></page></presentation>"#;

#[test]
fn a_slide_reads_title_first_then_by_position_with_its_arrows_and_notes() {
    let (markdown, notes) = convert(read, flat(STYLES, SLIDES).as_bytes(), PLAIN);
    assert_eq!(
        markdown,
        "<!-- slide 1 -->\n\n## Plan\n\n- First\n\nBuild\n\nShip\n\n- Build → Ship\n\n> [!NOTE] Speaker notes\n> Smile."
    );
    assert_eq!(notes, ["hidden: slides (slide 2)"]);
}

#[test]
fn a_hidden_slide_is_labelled_when_it_is_asked_for() {
    let markdown = convert(read, flat(STYLES, SLIDES).as_bytes(), HIDDEN).0;
    assert!(markdown.ends_with("<!-- slide 2 -->\n\n*Hidden slide*\n\nSpare"), "{markdown}");
}
