// A stand-in for Telegram's Bot API on loopback, which the gateway's real Telegram channel polls.
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";

const BOT = { id: 999, is_bot: true, first_name: "Bot", username: "test_bot" };

export async function startTelegram() {
  const [updates, calls] = [[], []];
  const events = new EventEmitter();
  /** By id: the bot's messages as the chats show them now. */
  const shown = new Map();
  let lastId = 0;
  const chatOf = (id) =>
    id < 0 ? { id, type: "supergroup", title: "Team" } : { id, type: "private" };
  const envelope = (chat) => ({
    message_id: ++lastId,
    date: Math.floor(Date.now() / 1000),
    chat: chatOf(chat),
  });
  const post = (chat, text) => {
    const message = { ...envelope(Number(chat)), from: BOT, text };
    shown.set(message.message_id, message);
    return message;
  };
  const methods = {
    getMe: () => BOT,
    getWebhookInfo: () => ({ url: "", pending_update_count: 0 }),
    getChat: ({ chat_id }) => chatOf(Number(chat_id)),
    async getUpdates({ offset = 0, timeout = 0 }) {
      const due = () => updates.filter(({ update_id }) => update_id >= offset);
      if (timeout > 0 && due().length === 0) await once(events, "update");
      return due();
    },
    sendMessage: ({ chat_id, text }) => post(chat_id, text),
    sendPhoto: ({ chat_id }) => post(chat_id, "[photo]"),
    editMessageText: ({ message_id, text }) => Object.assign(shown.get(message_id) ?? {}, { text }),
    deleteMessage: ({ message_id }) => shown.delete(message_id),
  };
  async function answer(request, response) {
    const [method, body] = [request.url.split("/").at(-1), await bodyOf(request)];
    const params = body.startsWith("--")
      ? { chat_id: /name="chat_id"\r\n\r\n(-?\d+)/.exec(body)[1] }
      : JSON.parse(body || "{}");
    calls.push({ method, params });
    const result = (await methods[method]?.(params)) ?? true;
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ ok: true, result }));
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    calls,
    /** A person writes, by default in their own chat with the bot. A group's id is negative. */
    write(sender, text, chat = sender) {
      const from = { id: sender, is_bot: false, first_name: `User ${sender}` };
      const message = { ...envelope(chat), from, text };
      updates.push({ update_id: message.message_id, message });
      events.emit("update");
    },
    shownIn: (chat) =>
      [...shown.values()].filter((each) => each.chat.id === chat).map(({ text }) => text),
    clear: () => shown.clear(),
    close: () => (server.close(), server.closeAllConnections()),
  };
}
