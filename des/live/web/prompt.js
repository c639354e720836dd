// The question that the fight waits on: an order, a roll or an offer, with a key for each answer.
"use strict";

const OPTION_KEYS = "qwertyui";
const USUAL_MOVES = [5, 10, 15, 20, 30, 60]; // feet

function button(label, className, press, key) {
  const made = element("button", className, label, ...(key ? [element("kbd", "", key)] : []));
  made.type = "button";
  if (key) made.dataset.key = key.toLowerCase();
  made.addEventListener("click", press);
  return made;
}

const field = (properties) =>
  Object.assign(element("input", ""), { autocomplete: "off" }, properties, {
    ariaLabel: properties.placeholder,
  });

function form(submit, ...children) {
  const made = element("form", "line", ...children);
  made.addEventListener("submit", (event) => (event.preventDefault(), submit()));
  return made;
}

class Prompt {
  option = null; // the kind of order that a click on a target, a token or a square gives
  #pointedAt = "";
  #showsMore = false;
  #lastUsed = new Map(); // by combatant, the label of the option that it took last

  constructor(link, view) {
    Object.assign(this, { link, view, box: byId("answers") });
  }

  show({ question, stage, outcome, frozen, timeOnly }) {
    Object.assign(this, { question, timeOnly, option: null, feet: null });
    this.#pointedAt = byId("preview").textContent = "";
    byId("prompt").dataset.kind = question?.kind ?? "none";
    byId("about").textContent = capitalised(frozen || question?.about || "");
    if (!question) {
      byId("asked").replaceChildren(stage === "over" ? outcome : "This table is closed");
      return this.box.replaceChildren(...this.#afterwards());
    }
    const verbs = {
      order: question.free ? "acts" : "may react",
      roll: `rolls for ${question.for?.replace(/ roll$/, "")}`,
      offer: `may use ${question.for}`,
    };
    const mark = sideMark(this.view.fight.named.get(question.who));
    byId("asked").replaceChildren(mark, element("b", "", question.who), ` ${verbs[question.kind]}`);
    if (question.kind === "roll") this.#showRoll();
    else if (question.kind === "offer") this.#showOffer();
    else this.#showOrders(this.#likeliest());
  }

  /** The input that aims the option in hand at a combatant, if it can be. */
  aimedAt(name) {
    const { option } = this;
    return option?.targets.includes(name) ? this.#input({ [option.aim]: name }) : null;
  }

  /** The same for a square. With no area in hand, it is a move. */
  aimedAtSquare(at) {
    if (this.question?.kind !== "order") return null;
    if (this.option?.point) return this.#input({ [this.option.point]: at });
    return { do: "order", order: { do: "move", to: at } };
  }

  give(input) {
    if (input.order?.with && input.order.with === this.option?.order.with)
      this.#lastUsed.set(this.question.who, this.option.label);
    this.link.give(input);
  }

  /** Show when an order would land. With none, it is the one that Enter gives. */
  async pointAt(input = this.usual) {
    const wanted = (this.#pointedAt = JSON.stringify(input ?? ""));
    const { revision } = this.link.state;
    await pause(30); // a pointer that is only passing asks for nothing
    const isStill = () => wanted === this.#pointedAt && revision === this.link.state.revision;
    if (!isStill() || this.question?.kind !== "order") return;
    const { error, ...preview } = input ? await this.link.ask("preview", input) : {};
    if (!isStill()) return;
    byId("preview").textContent = capitalised(error ?? preview.text ?? "");
    this.view.showPreview(preview.bars ? preview : null);
  }

  #input(aim) {
    const feet = this.feet?.value ? { feet: this.feet.valueAsNumber } : {};
    return { do: "order", order: { ...this.option.order, ...aim }, ...feet };
  }

  #likeliest() {
    const { options, who, suggestion } = this.question;
    const usable = options.filter(({ can, aim, point }) => can && (aim || point));
    return (
      usable.find(({ label }) => label === this.#lastUsed.get(who)) ??
      usable.find(({ label }) => suggestion?.label.startsWith(`${label} →`)) ??
      usable.find(({ main, order }) => main && order.do === "attack") ??
      usable.find(({ order }) => order.do === "move") ??
      null
    );
  }

  #orderButton(label, className, input, key) {
    const made = button(label, className, () => this.give(input()), key);
    for (const kind of ["pointerenter", "focus"])
      made.addEventListener(kind, () => this.pointAt(input()));
    made.addEventListener("pointerleave", () => this.pointAt());
    return made;
  }

  #showOrders(option) {
    const { options, suggestion, free } = this.question;
    Object.assign(this, { option, feet: null });
    const plain = (order) => () => ({ do: "order", order });
    const wait = plain({ do: "wait" });
    const main = options.filter((one) => one.main);
    const shown = this.#showsMore
      ? [...main, ...options.filter((one) => !main.includes(one))]
      : main;
    const kinds = shown.map((one, at) => this.#optionButton(one, OPTION_KEYS[at]?.toUpperCase()));
    const toggle = () => ((this.#showsMore = !this.#showsMore), this.#showOrders(option));
    const first = !free
      ? this.#orderButton("Carry on", "primary", wait, "Enter")
      : suggestion &&
        this.#orderButton(
          capitalised(suggestion.label),
          "primary",
          plain(suggestion.order),
          "Enter",
        );
    if (free) kinds.push(this.#orderButton(this.question.wait, "", wait, "0"));
    kinds.push(button(this.#showsMore ? "less" : "more…", "quiet", toggle, "M"));
    const rows = [first, element("div", "line kinds", ...kinds), option && this.#aims()];
    if (free && this.#showsMore) rows.push(this.#anythingElse());
    this.box.replaceChildren(...rows.filter(Boolean));
    const nearest = option && this.aimedAt(option.targets[0]);
    this.usual = !free
      ? wait()
      : suggestion && !this.isChosen
        ? plain(suggestion.order)()
        : nearest;
    this.isChosen = false;
    this.pointAt();
  }

  #optionButton(option, key) {
    const { label, can, aim, point, order, why_not: whyNot } = option;
    const choose = () => ((this.isChosen = true), this.#showOrders(option));
    const made =
      aim || point
        ? button(label, "", choose, key)
        : this.#orderButton(label, "", () => ({ do: "order", order }), key);
    if (aim || point) made.ariaPressed = option === this.option;
    // An area can still be aimed at a square, though it would catch a friend with any target.
    const mayPoint = point && /target/.test(whyNot) && !this.timeOnly;
    return Object.assign(made, {
      disabled: !can && !mayPoint,
      title: can ? "" : capitalised(whyNot),
    });
  }

  #aims() {
    const { option, timeOnly } = this;
    if (timeOnly && option.order.do === "move") return this.#distances();
    if (timeOnly && option.area) return this.#catches();
    const targets = option.targets.map((name, at) => {
      const made = this.#orderButton(
        name,
        "target",
        () => this.aimedAt(name),
        at < 9 && `${at + 1}`,
      );
      made.prepend(sideMark(this.view.fight.named.get(name)));
      return made;
    });
    if (timeOnly && option.ranged)
      targets.push(
        (this.feet = field({ type: "number", min: 5, step: 5, placeholder: "Range, ft" })),
      );
    const twice = option.area && matchMedia("(pointer: coarse)").matches ? ", tapped twice" : "";
    const square = `${targets.length ? "or " : ""}a square on the battlefield${twice}`;
    if (!timeOnly && option.point) targets.push(element("span", "note", square));
    return element("div", "line aims", ...targets);
  }

  #distances() {
    const move = (feet) => ({ do: "order", order: { do: "move" }, feet });
    const other = field({ type: "number", min: 5, step: 5, required: true, placeholder: "Feet" });
    const usual = USUAL_MOVES.map((feet, at) =>
      this.#orderButton(`${feet} ft`, "target", () => move(feet), `${at + 1}`),
    );
    return element(
      "div",
      "line aims",
      ...usual,
      form(() => this.give(move(other.valueAsNumber)), other, element("button", "", "Go")),
    );
  }

  #catches() {
    const { fighters, last } = this.view.fight;
    const boxes = fighters
      .filter((one) => one.stateAt(last) === "up")
      .map(({ name }) => field({ type: "checkbox", value: name, placeholder: name }));
    const cast = () => {
      const caught = boxes.filter(({ checked }) => checked).map(({ value }) => value);
      const target = caught.find((name) => this.option.targets.includes(name));
      if (target) this.give({ ...this.aimedAt(target), caught });
      else complain("tick each one that it catches");
    };
    const labels = boxes.map((box) => element("label", "", box, box.value));
    return element("div", "line aims", ...labels, button("Catch these", "target", cast));
  }

  /** With a name it is an action of the game master's own. With none, it is a wait. */
  #anythingElse() {
    const name = field({ placeholder: "Anything else" });
    const length = field({
      placeholder: `${capitalised(this.link.state.tick)}s`,
      required: true,
      className: "short",
    });
    const go = () =>
      this.give(
        name.value.trim()
          ? { do: "act", who: this.question.who, name: name.value.trim(), length: length.value }
          : { do: "order", order: { do: "wait", ticks: length.value } },
      );
    return form(go, name, length, element("button", "", "Go"));
  }

  #showRoll() {
    const { count, faces, summed } = this.question;
    const roll = (dice) => this.link.give({ do: "roll", dice });
    const words =
      count === 1 ? `d${faces}` : `${count}d${faces}: each die${summed ? ", or the total" : ""}`;
    const typed = field({ id: "dice", inputMode: "numeric", placeholder: words });
    const submit = () => {
      const dice = typed.value
        .split(/[\s,+]+/)
        .filter(Boolean)
        .map(Number);
      if (dice.every(Number.isInteger)) roll(dice.length ? dice : null);
      else complain("dice are whole numbers, with spaces between them");
    };
    const totals = count === 1 || summed ? count * faces - count + 1 : 0;
    const pad = Array.from({ length: totals <= 24 ? totals : 0 }, (_, at) =>
      button(`${count + at}`, "", () => roll([count + at])),
    );
    const forMe = button("Roll for me", "primary", submit, "Enter");
    // With no keyboard, this button is the way to send what was typed.
    typed.addEventListener("input", () => {
      forMe.firstChild.textContent = typed.value.trim() ? "Use this roll" : "Roll for me";
    });
    this.box.replaceChildren(form(submit, typed, forMe), element("div", "pad", ...pad));
    const isTyping =
      matchMedia("(pointer: fine)").matches && !document.querySelector("dialog[open]");
    if (isTyping) typed.focus({ preventScroll: true });
  }

  #showOffer() {
    const answer = (take) => () => this.link.give({ do: "offer", take });
    const buttons = [
      button("Take it", "primary", answer(true), "Y"),
      button("Leave it", "", answer(false), "N"),
    ];
    this.box.replaceChildren(element("div", "line", ...buttons));
  }

  #afterwards() {
    const links = [...document.querySelectorAll("#files [data-after]")].map((link) =>
      link.cloneNode(true),
    );
    return [element("div", "line", ...links)];
  }
}
