// Small made-up files, as the programs that people use would save them.

import { strToU8, zipSync } from "fflate";

export const DOT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const OPEN_XML = "http://schemas.openxmlformats.org";
const RELATION = `${OPEN_XML}/officeDocument/2006/relationships`;

/** @param {[kind: string, target: string, ...rest: string[]][]} parts */
function relationships(parts) {
  const all = parts.map(
    ([kind, target], at) => `<Relationship Id="r${at}" Type="${RELATION}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OPEN_XML}/package/2006/relationships">${all.join("")}</Relationships>`;
}

/**
 * @param {string} folder
 * @param {[name: string, type: string, xml: string]} main
 * @param {[kind: string, name: string, xml: string][]} parts
 */
function officeFile(folder, [name, type, xml], parts) {
  const override = `<Override PartName="/${folder}/${name}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/>`;
  const files = [
    ["[Content_Types].xml", `<Types xmlns="${OPEN_XML}/package/2006/content-types">${override}</Types>`],
    ["_rels/.rels", relationships([["officeDocument", `${folder}/${name}`]])],
    [`${folder}/${name}`, xml],
    [`${folder}/_rels/${name}.rels`, relationships(parts)],
    ...parts.map(([, name, xml]) => [`${folder}/${name}`, xml]),
  ];
  return zipSync(Object.fromEntries(files.map(([path, xml]) => [path, strToU8(xml)])));
}

/**
 * @param {string} body
 * @param {Record<string, string>} parts the inside of each, by its name
 */
function word(body, parts) {
  /** @type {(tag: string, inside: string) => string} */
  const root = (tag, inside) => `<w:${tag} xmlns:w="${OPEN_XML}/wordprocessingml/2006/main">${inside}</w:${tag}>`;
  return officeFile(
    "word",
    ["document.xml", "wordprocessingml.document", root("document", `<w:body>${body}</w:body>`)],
    Object.entries(parts).map(([name, inside]) => [name, `${name}.xml`, root(name, inside)]),
  );
}

export function wordTemplate() {
  const font = '<w:rPr><w:rFonts w:ascii="Company Sans" w:hAnsi="Company Sans"/></w:rPr>';
  const normal = `<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>${font}</w:style>`;
  return word("<w:p/><w:sectPr/>", { styles: normal });
}

/** Eight articles of two clauses, which Word numbers. Clause 7.2 has a tracked change. */
export function contract() {
  const run = (/** @type {string} */ text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
  /** @type {(level: number, runs: string) => string} */
  const clause = (level, runs) =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr>${runs}</w:p>`;
  const tracked =
    `${run("Either side may end this with ")}<w:del w:id="1" w:author="Ada"><w:r><w:delText>ten</w:delText></w:r></w:del>` +
    `<w:ins w:id="2" w:author="Ada">${run("thirty")}</w:ins>${run(" days of notice.")}`;
  const articles = [1, 2, 3, 4, 5, 6, 7, 8].map(
    (n) =>
      clause(0, run(`Article ${n}`)) +
      clause(1, run(`Duty ${n} holds.`)) +
      clause(1, n === 7 ? tracked : run("Reserved.")),
  );
  const levels = ["%1.", "%1.%2"].map(
    (text, at) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="${text}"/></w:lvl>`,
  );
  const numbering = `<w:abstractNum w:abstractNumId="0">${levels.join("")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
  return word(articles.join(""), { numbering });
}

/** A merged header, a percentage, leading zeros, an amount and a hidden sheet. */
export function workbook() {
  const main = `xmlns="${OPEN_XML}/spreadsheetml/2006/main"`;
  /** @type {(at: string, value: string) => string} */
  const text = (at, value) => `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  /** @type {(rows: string[], rest?: string) => string} */
  const sheet = (rows, rest = "") =>
    `<worksheet ${main}><sheetData>${rows.map((row, at) => `<row r="${at + 1}">${row}</row>`).join("")}</sheetData>${rest}</worksheet>`;
  const costs = [
    text("A1", "Account") + text("B1", "First half"),
    text("A2", "Code") + text("B2", "Margin") + text("C2", "Amount"),
    '<c r="A3" s="1"><v>42</v></c><c r="B3" s="2"><v>0.125</v></c><c r="C3" s="3"><v>1234.5</v></c>',
  ];
  const formats =
    '<numFmts><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="0.0%"/></numFmts>';
  const cells = [0, 164, 165, 4].map((id) => `<xf numFmtId="${id}"/>`).join("");
  const sheets =
    '<sheet name="Costs" sheetId="1" r:id="r0"/><sheet name="Salaries" sheetId="2" state="hidden" r:id="r1"/>';
  return officeFile(
    "xl",
    [
      "workbook.xml",
      "spreadsheetml.sheet",
      `<workbook ${main} xmlns:r="${RELATION}"><sheets>${sheets}</sheets></workbook>`,
    ],
    [
      ["worksheet", "costs.xml", sheet(costs, '<mergeCells><mergeCell ref="B1:C1"/></mergeCells>')],
      ["worksheet", "salaries.xml", sheet([text("A1", "Director earns plenty")])],
      ["styles", "styles.xml", `<styleSheet ${main}>${formats}<cellXfs>${cells}</cellXfs></styleSheet>`],
    ],
  );
}

/** @param {(string[] | null)[]} pages the lines of each, or null for a scan */
export function pdf(pages) {
  /** @type {(data: string, keys?: string) => string} */
  const stream = (data, keys = "") => `<<${keys}/Length ${data.length}>>\nstream\n${data}\nendstream`;
  const kids = pages.map((_, at) => `${5 + 2 * at} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    stream("~".repeat(160_000), "/Subtype/Image/Width 400/Height 400/ColorSpace/DeviceGray/BitsPerComponent 8"),
    ...pages.flatMap((lines, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents ${6 + 2 * at} 0 R/Resources<</Font<</F 3 0 R>>/XObject<</Scan 4 0 R>>>>>>`,
      stream(
        lines
          ? `BT /F 11 Tf 26 TL 72 660 Td ${lines.map((line) => `(${line}) '`).join(" ")} ET`
          : "595 0 0 842 0 0 cm /Scan Do",
      ),
    ]),
  ];
  let [file, index] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return strToU8(
    `${file}${index}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`,
  );
}
