//! Takes out of a shared copy what its page does not show.

use tp_tree::{Block, CalloutKind, Document, Inline, NoteKind, Receipt, walk_blocks, walk_inlines};

pub fn remove_unshown(document: &mut Document, receipt: &mut Receipt) {
    let cited = cited_footnotes(document);
    remove_speaker_notes(document, receipt);
    let is_lost = cited.into_iter().zip(cited_footnotes(document)).map(|(was, is)| was && !is);
    remove_footnotes(document, &is_lost.collect::<Vec<_>>());
    document.meta.properties.clear();
    if !tp_writers::html::shows_byline(document) {
        (document.meta.author, document.meta.date) = (None, None);
    }
}

fn remove_speaker_notes(document: &mut Document, receipt: &mut Receipt) {
    let mut removed = 0;
    document.for_each_block_mut(|block| {
        if matches!(block, Block::Callout(callout) if callout.kind == CalloutKind::SpeakerNotes) {
            *block = Block::Paragraph(Vec::new());
            removed += 1;
        }
    });
    document.blocks.retain(|block| !matches!(block, Block::Paragraph(line) if line.is_empty()));
    receipt.count(NoteKind::Hidden, "speaker notes", "", removed);
}

/// By footnote: whether the text leads to it, directly or through other footnotes.
fn cited_footnotes(document: &Document) -> Vec<bool> {
    let mut cited = vec![false; document.footnotes.len()];
    let mut waiting = Vec::from_iter((!cited.is_empty()).then_some(&document.blocks));
    while let Some(blocks) = waiting.pop() {
        let mut visit = |inline: &Inline| {
            if let Inline::FootnoteRef(index) = *inline
                && let Some(is_cited @ false) = cited.get_mut(index)
            {
                *is_cited = true;
                waiting.push(&document.footnotes[index]);
            }
        };
        walk_blocks(blocks, &mut |block| {
            block.for_each_line(&mut |line| walk_inlines(line, &mut visit))
        });
    }
    cited
}

fn remove_footnotes(document: &mut Document, is_lost: &[bool]) {
    let kept: Vec<_> = (0..is_lost.len()).filter(|index| !is_lost[*index]).collect();
    if kept.len() == is_lost.len() {
        return;
    }
    document.retain_inlines(|inline| !matches!(inline, Inline::FootnoteRef(index) if kept.binary_search(index).is_err()));
    document.for_each_inline_mut(|inline| {
        if let Inline::FootnoteRef(index) = inline {
            *index = kept.partition_point(|other| other < index);
        }
    });
    document.footnotes =
        kept.iter().map(|index| std::mem::take(&mut document.footnotes[*index])).collect();
}
