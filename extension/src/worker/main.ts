// The service worker relays between the host and Chrome. It decides nothing but the owner's stop.
import { debuggerOperations, detachAll } from "./debugger";
import { downloadOperations } from "./downloads";
import { connect, greet } from "./host";
import { leaseOperations } from "./leases";
import { ownerOperations } from "./owner";
import { pageOperations } from "./page";
import { pointingOperations } from "./pointing";
import { tabOperations } from "./tabs";

connect(
  {
    hello: greet,
    ...debuggerOperations,
    ...leaseOperations,
    ...tabOperations,
    ...pageOperations,
    ...downloadOperations,
    ...ownerOperations,
    ...pointingOperations,
  },
  detachAll,
);
