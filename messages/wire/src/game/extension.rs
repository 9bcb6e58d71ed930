//! What waygate hosts and clients tell each other about gates: JSON, to the end of the message,
//! under an opcode that other programs do not know and so skip.

use types::gate::{GateNews, GateRequest};

use crate::codec::{Reader, Result, Wire, Writer};

macro_rules! as_json {
    ($($payload:ty),*) => {$(
        impl Wire for $payload {
            fn read(from: &mut Reader<'_>) -> Result<Self> {
                serde_json::from_slice(from.take_rest()).map_err(|_| from.invalid("gate payload"))
            }

            fn write(&self, to: &mut Writer) {
                to.raw(&serde_json::to_vec(self).expect("gate payloads have only text keys"));
            }
        }
    )*};
}

as_json!(GateNews, GateRequest);
