// One combatant's sheet: its numbers while setting up, and the game master's say over it in play.
"use strict";

/** A form's fields by name, without those that are blank. */
const filledIn = (form) =>
  Object.fromEntries(
    [...new FormData(form)]
      .map(([name, value]) => [name, value.trim()])
      .filter(([, value]) => value),
  );

function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle(filledIn(event.target), event.submitter?.value);
  });
}

function openDialog(id) {
  complain();
  byId(id).showModal();
  // Not `autofocus`, which also acts as the page loads, and so races with the prompt for the focus.
  byId(id).querySelector("[data-first]")?.focus();
}

class Sheet {
  who = null;

  constructor(link) {
    Object.assign(this, { link, dialog: byId("sheet") });
    onSubmit("numbers", (values) => this.#change(values));
    onSubmit("wounds", ({ amount }, how) =>
      this.#rule({ do: how, [how === "hp" ? "hp" : "amount"]: Number(amount) }),
    );
    onSubmit("condition", (values) => this.#rule({ do: "condition", ...values }));
    onSubmit("delay", (values) => this.#rule({ do: "delay", ...values }));
    onSubmit("act", (values) => this.#rule({ do: "act", ...values }));
    byId("rethink").addEventListener("click", () => this.#rule({ do: "rethink" }));
    byId("remove").addEventListener("click", () => this.#rule({ do: "remove" }));
    for (const box of byId("hands").elements)
      box.addEventListener("change", async () => {
        await link.give({ do: "hand", who: [this.who], [box.name]: box.checked });
        this.show(link.state);
      });
  }

  open(who) {
    this.who = who;
    for (const form of this.dialog.querySelectorAll("form")) form.reset();
    const { numbers } = this.#entry();
    for (const [key, value] of Object.entries({ name: who, ...numbers }))
      byId("numbers").elements[key].value = value;
    this.show(this.link.state);
    openDialog("sheet");
  }

  show({ stage, timeOnly, conditions }) {
    const entry = this.#entry();
    if (!entry) return this.dialog.close();
    const { name, hp, most, numbers, gear, marks } = entry;
    const health = stage === "setup" || !most ? `${numbers.hp} hp` : `${hp} of ${most} hp`;
    byId("sheet-name").textContent = name;
    byId("sheet-facts").textContent = [health, `AC ${numbers.ac}`, ...gear].join(" · ");
    const caveats = Object.entries({ "Not played": entry.left_out, Guessed: entry.guessed });
    const lines = caveats
      .filter(([, parts]) => parts.length)
      .map(([what, parts]) => `${what}: ${parts.join("; ")}`);
    byId("caveats").replaceChildren(...lines.map((line) => element("p", "note", line)));
    for (const box of byId("hands").elements) box.checked = entry[box.name];
    byId("hands").elements.person.disabled = timeOnly;
    byId("known-conditions").replaceChildren(...conditions.map((one) => new Option(one)));
    const cure = ({ name }) => button(`End ${name}`, "", () => this.#rule({ do: "cure", name }));
    byId("cures").replaceChildren(...marks.map(cure));
  }

  #entry() {
    return this.link.state.roster.find(({ name }) => name === this.who);
  }

  async #rule(input) {
    if (await this.link.give({ ...input, who: this.who })) this.dialog.close();
  }

  /** Each number that was changed is an input of its own. */
  async #change({ name, key, value, ...typed }) {
    const { who } = this;
    const changes = Object.entries(this.#entry().numbers)
      .filter(([key, was]) => `${was}` !== (typed[key] ?? ""))
      .map(([key]) => ({ do: "change", who, key, value: typed[key] ?? "" }));
    if (key || value) changes.push({ do: "change", who, key: key ?? "", value: value ?? "" });
    if (name && name !== who) changes.push({ do: "rename", who, name });
    for (const change of changes) if (!(await this.link.give(change))) return;
    this.dialog.close();
  }
}
