/**
 * @param {string} address
 * @param {File} file
 */
async function upload(address, file) {
  view.say(`Sending ${file.name}…`);
  const sent = fetch(`${address}?${new URLSearchParams({ name: file.name })}`, { method: "PUT", body: file });
  const response = await sent.catch(() => {
    throw new Error("The file could not be sent from here. Upload it in the browser.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  view.part("drop").hidden = true;
  view.part("actions").replaceChildren();
  view.say(`${file.name} is in your library.`);
  const content = [{ type: "text", text: `I have uploaded the file. Its id is ${answer.id}.` }];
  // A chat that takes no messages from cards leaves it to the user to say so.
  await host.request("ui/message", { role: "user", content }).catch(() => {});
}

/** @param {Record<string, any>} answer */
function showPicker({ name, upload_url }) {
  view.part("name").textContent = `Upload ${name || "a file"}`;
  view.part("drop").hidden = false;
  const input = /** @type {HTMLInputElement} */ (view.part("file"));
  input.onchange = async () => {
    const file = input.files?.[0];
    input.disabled = true;
    if (file) await view.attempt(() => upload(upload_url, file));
    Object.assign(input, { disabled: false, value: "" });
  };
  view.part("actions").replaceChildren();
  view.addButton("Upload in the browser", () => host.open(upload_url));
}

host.connect(showPicker);
