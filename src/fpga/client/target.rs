use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

/// Which FPGA to use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The RTL under Verilator.
    Sim,
    /// A server at `HOST:PORT`.
    Address(String),
}

#[derive(Debug, thiserror::Error)]
#[error("write `sim`, or a board's HOST:PORT, such as localhost:7465")]
pub struct TargetError;

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.rsplit_once(':') {
            None if text == "sim" => Ok(Self::Sim),
            Some((host, port)) if !host.is_empty() && port.parse::<NonZeroU16>().is_ok() => {
                Ok(Self::Address(text.to_owned()))
            }
            _ => Err(TargetError),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sim => write!(formatter, "the simulated FPGA"),
            Self::Address(address) => write!(formatter, "the FPGA at {address}"),
        }
    }
}
