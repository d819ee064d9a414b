// A socket that comes back by itself. A sleeping phone's looks open long after it has died, so
// this asks for a sign of life now and then, and at once on waking.

const HEARTBEAT_MS = 15_000;
const ANSWER_MS = 8000;
const WAKING_ANSWER_MS = 1500;
const LONGEST_WAIT_MS = 2000;
const TURNED_AWAY = [4401, 4404];

export function connect({ greeting, heard, connected }) {
  let socket, deadline, retry;
  let failures = 0;

  function open() {
    drop();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/live`);
    deadline = setTimeout(lost, ANSWER_MS);
    socket.onopen = () => socket.send(JSON.stringify(greeting()));
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      clearTimeout(deadline);
      if (!news.error) failures = 0;
      connected(true);
      heard(news);
    };
    // Reloading shows why the seat is gone, and wipes what it could see.
    socket.onclose = ({ code }) => (TURNED_AWAY.includes(code) ? location.reload() : lost());
  }

  function drop() {
    clearTimeout(deadline);
    clearTimeout(retry);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lost() {
    drop();
    connected(false);
    retry = setTimeout(open, Math.min(200 * 2 ** failures++, LONGEST_WAIT_MS));
  }

  function send(message, patience = ANSWER_MS) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    clearTimeout(deadline);
    deadline = setTimeout(lost, patience);
  }

  function wake() {
    if (document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) send({}, WAKING_ANSWER_MS);
    else open();
  }

  window.addEventListener("offline", lost);
  window.addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  setInterval(() => send({}), HEARTBEAT_MS);
  open();
  return send;
}
