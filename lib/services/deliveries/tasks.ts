import { parseHttpUrl } from "@/lib/net/http";
import { checkLiteral } from "@/lib/net/resolve";
import { runtime } from "../kernel/runtime";
import { backtestDraft } from "../triggers/backtest";
import { previewDraft } from "../triggers/sample";
import { sendDigests } from "./digest";
import { sendLane } from "./lanes";
import { send } from "./send";

const checkAddress = (url: string): void => checkLiteral(runtime().network, parseHttpUrl(url).hostname);

export const deliveryTasks = {
  sendLane,
  sendDigests,
  sendMessage: send,
  checkAddress,
  previewDraft,
  backtestDraft,
};
