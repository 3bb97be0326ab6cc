import { mount } from "svelte";
import App from "./App.svelte";
import { browserFrame } from "./lib/browser";
import { Launcher } from "./lib/launcher.svelte";
import { windowFrame } from "./lib/window";
import "./styles/fonts.css";
import "./styles/base.css";
import "./styles/controls.css";

const launcher = new Launcher(windowFrame() ?? browserFrame());
mount(App, { target: document.body, props: { launcher } });
